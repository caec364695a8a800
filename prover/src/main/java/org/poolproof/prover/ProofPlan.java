package org.poolproof.prover;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.modular.Focus;
import org.poolproof.prover.modular.ProtocolProof;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.word.CtlProof;
import org.poolproof.prover.word.LawProof;

/** The checks of the layer, in order. Each is worked out when it is first needed, by itself or by a theorem. */
final class ProofPlan {
    private static final List<String> LAYOUT = List.of(Invariant.WORD_LAYOUT.label());
    private static final String WORD_LAWS = Codebase.SPEC + "WordLaws";

    private final Codebase program;
    private final LawProof laws;
    private final CtlProof writes;
    private final ProtocolProof protocol;

    ProofPlan(Codebase program, SymbolicExecutor executor, Solver solver, @Nullable Path exportTo) {
        this.program = program;
        laws = new LawProof(program, executor, solver);
        writes = new CtlProof(program, executor, solver);
        protocol = new ProtocolProof(program, exportTo, () -> solver.timeLeft("the proof of the protocol"));
    }

    /** The bundled checks, and the laws in the classes with these internal names. */
    List<Goal> goals(List<String> lawClasses) {
        List<Goal> onTheWord = new ArrayList<>(lawsOf(WORD_LAWS));
        List<Goal> goals = new ArrayList<>(onTheWord);
        lawClasses.stream().filter(type -> !type.equals(WORD_LAWS)).forEach(type -> goals.addAll(lawsOf(type)));
        List<Goal> steps = writeGoals();
        goals.addAll(steps);
        onTheWord.addAll(steps);
        Map<Focus, Goal> proofs = new EnumMap<>(Focus.class);
        for (Theorem theorem : Theorem.values()) {
            List<Goal> onTheProtocol = theorem.needs.stream()
                    .map(needed -> proofs.computeIfAbsent(needed, focus -> Goal.lemma(() -> protocol.prove(focus))))
                    .toList();
            String label = theorem.invariant.label();
            goals.add(new Goal("induction/" + label, List.of(label), theorem.notes(), () -> {
                Obligations lemmas = all(onTheWord);
                // The protocol is read by the word's contracts, so there is no use in it unless they stand.
                for (Goal next : lemmas.areProved() ? onTheProtocol : List.<Goal>of()) {
                    lemmas = lemmas.refuted().containsKey(label) ? lemmas : lemmas.and(next.obligations());
                }
                return theorem.conclude(lemmas);
            }));
        }
        return goals;
    }

    List<Goal> lawsOf(String type) {
        boolean bundled = type.equals(WORD_LAWS);
        String prefix = "law/" + (bundled ? "" : type.replace('/', '.') + ".");
        List<Goal> goals = new ArrayList<>();
        try {
            for (MethodBody law : program.methods(type)) {
                if (LawProof.isLaw(law)) {
                    String name = prefix + law.distinctName();
                    List<String> invariants = bundled ? LAYOUT : List.of(law.method.name);
                    goals.add(new Goal(name, invariants, List.of(), () -> laws.prove(name, law, invariants.get(0))));
                }
            }
        } catch (Inconclusive e) {
            goals.add(new Goal(prefix + "all", LAYOUT, List.of(), () -> Obligations.undecided(e.reason())));
        }
        return goals;
    }

    private List<Goal> writeGoals() {
        List<Goal> goals = new ArrayList<>();
        goals.add(new Goal("write/initial", LAYOUT, List.of(), () -> writes.proveBase("write/initial")));
        List<String> notes = List.of(
                "One step of the induction: it assumes that each access finds a well-formed word.",
                Theorem.ON_THE_WORD);
        try {
            for (MethodBody entry : writes.entries()) {
                goals.add(new Goal(
                        CtlProof.nameOf(entry), CtlProof.invariantsOf(entry), notes, () -> writes.proveStep(entry)));
            }
        } catch (Inconclusive e) {
            goals.add(new Goal("write/all", LAYOUT, List.of(), () -> Obligations.undecided(e.reason())));
        }
        goals.add(new Goal(
                "write-sites", LAYOUT, List.of(Theorem.ON_THE_WORD), () -> writes.proveCoverage("write-sites")));
        return goals;
    }

    private static Obligations all(List<Goal> goals) {
        return goals.stream().map(Goal::obligations).reduce(Obligations.NOTHING, Obligations::and);
    }
}
