package org.poolproof.checker.prove;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.poolproof.checker.prove.Route.Ending;
import org.poolproof.checker.prove.Solver.Case;
import org.poolproof.checker.prove.Solver.Example;

/** Proves that a boolean method returns true for all inputs that meet its premises. */
final class LawProof {
    private final Routes routes;
    private final Solver solver;
    private final Replay replay;

    LawProof(Routes routes, Solver solver, Replay replay) {
        this.routes = routes;
        this.solver = solver;
        this.replay = replay;
    }

    static boolean isLaw(Code code) {
        return code.is(Opcodes.ACC_STATIC)
                && !code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)
                && code.method.desc.endsWith(")Z");
    }

    Finding prove(String name, Code law, String invariant) {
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
            return Finding.undecided(gap.subject().detail());
        }
        solver.requireSatisfiable(
                name, Formula.any(cases.stream().map(Case::premise).toList()));
        return Finding.proved(1);
    }

    private Finding confirm(String name, Code law, String invariant, Example<Route> counterexample) {
        Route route = counterexample.subject();
        List<Object> arguments = replay.arguments(law, route, counterexample);
        Replay.Call call = replay.callStatic(law, arguments);
        if (route.ending() == Ending.THREW ? call.thrown() == null : !Boolean.FALSE.equals(call.answer())) {
            throw Replay.unconfirmed(name);
        }
        List<String> lines = new ArrayList<>(Words.arguments(law, arguments, true));
        lines.add("Confirmed: the real " + law.name()
                + (call.thrown() == null ? " returned false." : " threw " + call.thrown()));
        return Finding.refuted(invariant, "the law " + law.method.name + " does not hold.", String.join("\n", lines));
    }
}
