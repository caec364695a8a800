package org.poolproof.prover.word;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;
import org.poolproof.prover.symbolic.SymbolicPath.Sight;

/** Puts the solver's counterexample to a claim to the real code. One that is not sure is an {@link Inconclusive}. */
record Refuter(WordInduction proof, String name, MethodBody claim) {
    Obligations ofFirstWord(Example<SymbolicPath> wrong) {
        ClassLoader loader = Instrumentation.loader(proof.program, Set.of(), proof.word.type());
        ConfirmingCall confirmation = new ConfirmingCall(loader, wrong.subject(), wrong, StandIn.QUIET);
        ConfirmingCall.Call call = confirmation.firstWord(proof.word);
        long first = call.left().get(0);
        if (!confirmation.refutes(claim, List.of(ConfirmingCall.number(proof.word, first)))) {
            throw ConfirmingCall.unconfirmed(name);
        }
        SymbolicPath.Making making = wrong.subject().making();
        String maker = "initializer";
        String arguments = "";
        if (making != null) {
            MethodBody code = making.constructor();
            maker = code.isInitializer() ? "constructor" : code.name();
            arguments = String.join(", ", WordText.HEX.arguments(code, call.arguments()));
            if (code.is(Opcodes.ACC_PRIVATE) && !making.inputs().isEmpty()) {
                throw new Inconclusive(claim.method.name + " fails if the private constructor is given " + arguments
                        + ", and its callers are not followed");
            }
        }
        String given = arguments.isEmpty() ? "" : ", given " + arguments;
        String account = "Confirmed: the real " + maker + " left " + proof.show(first) + given + ".";
        return Obligations.refuted(claim.method.name, "the first word breaks " + claim.method.name + ".", account);
    }

    Obligations ofWrite(Example<WordWrite> found) {
        WordWrite write = found.subject();
        MethodBody entry = write.entry();
        SymbolicPath path = write.path();
        int position = write.position();
        String breaks = "a write by " + entry.name() + " can break " + claim.method.name;
        if (!proof.scan.isOffered(entry)) {
            throw new Inconclusive(
                    breaks + " at " + write.access().site().where()
                            + ", if it may run at any time and on any values; who calls a lambda or another class is not followed");
        }
        Example<WordWrite> example = found;
        MethodBody guarantee = proof.guaranteeOf(entry);
        if (guarantee != null && path.callsBack()) {
            // The call need not write, so only a fault that keeps to the premise is sure.
            Formula kept = proof.premise(guarantee, write.access().condition(), write.upToHere());
            example = proof.solver.search(
                    name + ".kept", List.of(new Case<>(write, kept, found.of().goal())));
            if (example == null) {
                throw new Inconclusive(
                        breaks + ", if a call that is not followed writes first, and so ends " + guarantee.method.name);
            }
        }
        boolean locks = path.marks().contains(Mark.LOCKS);
        if (locks || path.accesses().stream().anyMatch(access -> access.sight() == Sight.FOREIGN)) {
            // What other threads can do here is not known, so only a fault that needs none of them is sure.
            Formula alone = Formula.all(IntStream.range(0, position)
                    .mapToObj(at -> path.accesses().get(at).after().equalTo(proof.word.seenBy(at + 1)))
                    .toList());
            Case<WordWrite> broken = new Case<>(
                    write, example.of().premise().and(alone), found.of().goal());
            example = proof.solver.search(name + ".alone", List.of(broken));
        }
        if (example == null) {
            throw new Inconclusive(breaks
                    + (locks
                            ? ", unless its lock keeps other writers out, and locks are not followed"
                            : " in a race on the word of another object, which cannot be confirmed"));
        }
        for (StandIn objects : StandIn.values()) {
            Rerun rerun = new Rerun(proof, entry, path, position + 1, example, objects);
            if (rerun.refutes(claim, position, List.of())) {
                return Obligations.refuted(claim.method.name, breaks + ".", rerun.account());
            }
        }
        throw ConfirmingCall.unconfirmed(name);
    }
}
