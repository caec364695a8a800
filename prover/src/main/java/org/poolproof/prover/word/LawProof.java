package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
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
public final class LawProof {
    private final Codebase program;
    private final SymbolicExecutor executor;
    private final Solver solver;

    public LawProof(Codebase program, SymbolicExecutor executor, Solver solver) {
        this.program = program;
        this.executor = executor;
        this.solver = solver;
    }

    public static boolean isLaw(MethodBody code) {
        return code.is(Opcodes.ACC_STATIC)
                && !code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)
                && code.method.desc.endsWith(")Z");
    }

    public Obligations prove(String name, MethodBody law, String invariant) {
        List<Case<SymbolicPath>> cases = new ArrayList<>();
        List<Case<SymbolicPath>> unfollowed = new ArrayList<>();
        for (SymbolicPath path : executor.through(law)) {
            if (path.isComplete()) {
                cases.add(new Case<>(path, path.condition(), SymbolicExecutor.answersTrue(path)));
            } else if (path.ending() != Ending.EXCLUDED) {
                unfollowed.add(Case.never(path, path.condition()));
            }
        }
        Example<SymbolicPath> counterexample = solver.search(name, cases);
        if (counterexample != null) {
            return confirm(name, law, invariant, counterexample);
        }
        Example<SymbolicPath> gap = unfollowed.isEmpty() ? null : solver.search(name + ".followed", unfollowed);
        if (gap != null) {
            return Obligations.undecided(gap.subject().detail());
        }
        // One real call as well, for what lies outside the bytecode: a class that does not link or verify.
        Example<SymbolicPath> witness = solver.example(name, cases);
        if (!Boolean.TRUE.equals(new ConfirmingCall(program, "", witness.subject(), witness)
                .call(law)
                .answer())) {
            throw new Inconclusive("the real " + law.name() + " fails where the solver finds it true");
        }
        return Obligations.proved(1);
    }

    private Obligations confirm(String name, MethodBody law, String invariant, Example<SymbolicPath> counterexample) {
        SymbolicPath path = counterexample.subject();
        ConfirmingCall.Call call = new ConfirmingCall(program, "", path, counterexample).call(law);
        Throwable thrown = call.thrown();
        if (path.ending() == Ending.THREW ? thrown == null : !Boolean.FALSE.equals(call.answer())) {
            throw ConfirmingCall.unconfirmed(name);
        }
        WordText text = law.owner.name.startsWith(Codebase.SPEC) ? WordText.CTL : WordText.HEX;
        List<String> lines = new ArrayList<>(text.arguments(law, call.arguments()));
        lines.add("Confirmed: the real " + law.name()
                + (thrown == null
                        ? " returned false."
                        : " threw " + thrown.getClass().getName() + "."));
        return Obligations.refuted(
                invariant, "the law " + law.method.name + " does not hold.", String.join("\n", lines));
    }
}
