package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;

/** Proves that a boolean method returns true for all inputs that meet its premises. */
public record LawProof(Codebase program, SymbolicExecutor executor, Solver solver) {
    public static boolean isLaw(MethodBody code) {
        return code.is(Opcodes.ACC_STATIC)
                && !code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)
                && code.method.desc.endsWith(")Z");
    }

    public Obligations prove(String name, MethodBody law, String invariant) {
        List<SymbolicPath> paths = executor.through(law);
        List<Case<SymbolicPath>> cases = paths.stream()
                .filter(SymbolicPath::isComplete)
                .map(path -> new Case<>(path, path.condition(), SymbolicExecutor.answersTrue(path)))
                .toList();
        Example<SymbolicPath> counterexample = solver.search(name, cases);
        if (counterexample != null) {
            return confirm(name, law, invariant, counterexample);
        }
        Stream<SymbolicPath> unfollowed =
                paths.stream().filter(path -> !path.isComplete() && path.ending() != Ending.EXCLUDED);
        Obligations gap = solver.ruleOut(name, unfollowed, SymbolicPath::condition);
        if (!gap.areProved()) {
            return gap;
        }
        // One real call as well, for what lies outside the bytecode: a class that does not link or verify.
        if (!Boolean.TRUE.equals(call(law, solver.example(name, cases)).answer())) {
            throw new Inconclusive("the real " + law.name() + " fails where the solver finds it true");
        }
        return Obligations.proved(1);
    }

    private ConfirmingCall.Call call(MethodBody law, Example<SymbolicPath> example) {
        return new ConfirmingCall(program.loader(Map.of()), example.subject(), example, StandIn.QUIET).call(law);
    }

    private Obligations confirm(String name, MethodBody law, String invariant, Example<SymbolicPath> counterexample) {
        SymbolicPath path = counterexample.subject();
        ConfirmingCall.Call call = call(law, counterexample);
        Throwable thrown = call.thrown();
        if (path.ending() == Ending.THREW ? thrown == null : !Boolean.FALSE.equals(call.answer())) {
            throw ConfirmingCall.unconfirmed(name);
        }
        WordText text = law.owner.name.startsWith(Codebase.SPEC) ? WordText.CTL : WordText.HEX;
        List<String> lines = new ArrayList<>(text.arguments(law, call.arguments()));
        String ending =
                thrown == null ? "returned false" : "threw " + thrown.getClass().getName();
        lines.add("Confirmed: the real " + law.name() + " " + ending + ".");
        return Obligations.refuted(
                invariant, "the law " + law.method.name + " does not hold.", String.join("\n", lines));
    }
}
