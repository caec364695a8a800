package org.poolproof.prover.ownership;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Instance;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.Route.Access;
import org.poolproof.prover.symbolic.Routes;
import org.poolproof.prover.symbolic.Term;
import org.poolproof.prover.word.CtlProof;

/**
 * Infers how each method of {@code AtomicCtl} can end, and what it has then done to the word. The solver is asked for
 * an outcome that is not yet listed, until it proves that there is none.
 */
public final class WordEffects {
    /** What a write does, with the method of {@code WriteRules} that recognises it. */
    enum Effect {
        NONE(""),
        RESERVE("reserves"),
        RELEASE("releases"),
        TIDY("tidies"),
        TERMINATE("terminates");

        private final String predicate;

        Effect(String predicate) {
            this.predicate = predicate;
        }
    }

    record Result(boolean threw, Fact answer, Effect effect) {}

    private final CtlProof writes;
    private final Routes routes;
    private final Codebase program;
    private final Solver solver;
    private final Map<List<Object>, Set<Result>> known = new HashMap<>();

    public WordEffects(Codebase program, CtlProof writes, Routes routes, Solver solver) {
        this.program = program;
        this.writes = writes;
        this.routes = routes;
        this.solver = solver;
    }

    /** The number of lists that have been proved complete. */
    int obligations() {
        return known.size();
    }

    boolean mayWrite(MethodBody method) {
        return writes.induction().routesOf(method).stream()
                .anyMatch(route -> !route.writes().isEmpty());
    }

    public Set<Result> of(MethodBody method, Standing caller) {
        return known.computeIfAbsent(List.of(method, caller.sees), unused -> infer(method, caller.sees));
    }

    private Set<Result> infer(MethodBody method, String sees) {
        String name = CtlProof.nameOf(method) + ".outcomes." + sees;
        List<Case<Result>> unlisted = new ArrayList<>();
        for (Route route : writes.induction().routesOf(method)) {
            if (route.ending() == Route.Ending.RETRIES) {
                continue;
            }
            Formula premise = writes.induction().premiseOfAll(method, route).and(reliance(route, sees));
            if (!route.isComplete() || route.writes().size() > 1) {
                if (solver.search(name, List.of(Case.never(route, premise))) != null) {
                    throw new Undecided(route.isComplete() ? method.name() + " can write twice" : route.detail());
                }
                continue;
            }
            List<Formula> effects = new ArrayList<>();
            for (Access write : route.writes()) {
                for (Effect effect : List.of(Effect.RESERVE, Effect.RELEASE, Effect.TIDY, Effect.TERMINATE)) {
                    Formula has = effect(effect.predicate, write.seen(), write.after());
                    effects.add(has);
                    unlisted.add(Case.never(outcome(method, route, effect), premise.and(has)));
                }
            }
            unlisted.add(Case.never(
                    outcome(method, route, Effect.NONE),
                    premise.and(Formula.any(effects).not())));
        }
        Set<Result> outcomes = new LinkedHashSet<>();
        for (Example<Result> found; (found = solver.search(name, unlisted)) != null; ) {
            outcomes.add(found.subject());
            unlisted.removeIf(candidate -> outcomes.contains(candidate.subject()));
        }
        if (outcomes.isEmpty()) {
            throw new Undecided(method.name() + " never ends, so its callers would be right vacuously");
        }
        return outcomes;
    }

    /** What the caller's standing says of the words that it finds, until its own write changes that standing. */
    private Formula reliance(Route route, String sees) {
        List<Formula> parts = new ArrayList<>();
        for (Access access : route.accesses()) {
            parts.add(effect(sees, access.seen()));
            if (access.written() != null) {
                break;
            }
        }
        return Formula.all(parts);
    }

    private Formula effect(String name, Term... words) {
        String type = Codebase.SPEC + (name.equals("wellFormed") ? "WriteRules" : "Effects");
        return routes.holds(program.method(type, name, "(" + "I".repeat(words.length) + ")Z"), List.of(words));
    }

    private static Result outcome(MethodBody method, Route route, Effect effect) {
        Fact answer = Fact.any(Type.getReturnType(method.method.desc));
        if (route.answer() instanceof Instance object && !object.constantName.isEmpty()) {
            answer = new Fact.Constant(object.type, object.constantName);
        } else if (route.answer() instanceof Term term && term.bits() == Integer.SIZE) {
            Long value = term.constant();
            answer = value == null ? answer : new Fact.Int(value.intValue());
        }
        return new Result(route.ending() == Route.Ending.THREW, answer, effect);
    }
}
