package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.Route.Ending;
import org.poolproof.prover.symbolic.Routes;

/** Proves that a boolean method returns true for all inputs that meet its premises. */
public final class LawProof {
    private final Routes routes;
    private final Solver solver;
    private final Confirmation replay;

    public LawProof(Routes routes, Solver solver, Confirmation replay) {
        this.routes = routes;
        this.solver = solver;
        this.replay = replay;
    }

    public static boolean isLaw(MethodBody code) {
        return code.is(Opcodes.ACC_STATIC)
                && !code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)
                && code.method.desc.endsWith(")Z");
    }

    public Obligations prove(String name, MethodBody law, String invariant) {
        List<Case<Route>> cases = new ArrayList<>();
        List<Case<Route>> unfollowed = new ArrayList<>();
        for (Route route : routes.through(law)) {
            if (route.isComplete()) {
                cases.add(new Case<>(route, route.condition(), Routes.answersTrue(route)));
            } else if (route.ending() != Ending.EXCLUDED) {
                unfollowed.add(Case.never(route, route.condition()));
            }
        }
        Example<Route> counterexample = solver.search(name, cases);
        if (counterexample != null) {
            return confirm(name, law, invariant, counterexample);
        }
        Example<Route> gap = unfollowed.isEmpty() ? null : solver.search(name + ".followed", unfollowed);
        if (gap != null) {
            return Obligations.undecided(gap.subject().detail());
        }
        solver.requireSatisfiable(
                name, Formula.any(cases.stream().map(Case::premise).toList()));
        return Obligations.proved(1);
    }

    private Obligations confirm(String name, MethodBody law, String invariant, Example<Route> counterexample) {
        Route route = counterexample.subject();
        List<Object> arguments = replay.arguments(law, route, counterexample);
        Confirmation.Call call = replay.callStatic(law, arguments);
        if (route.ending() == Ending.THREW ? call.thrown() == null : !Boolean.FALSE.equals(call.answer())) {
            throw Confirmation.unconfirmed(name);
        }
        List<String> lines = new ArrayList<>(WordText.arguments(law, arguments, true));
        lines.add("Confirmed: the real " + law.name()
                + (call.thrown() == null ? " returned false." : " threw " + call.thrown()));
        return Obligations.refuted(
                invariant, "the law " + law.method.name + " does not hold.", String.join("\n", lines));
    }
}
