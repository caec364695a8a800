package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Datum;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.Route.Access;
import org.poolproof.prover.symbolic.Route.Ending;
import org.poolproof.prover.symbolic.Routes;
import org.poolproof.prover.symbolic.SharedWord;
import org.poolproof.prover.symbolic.Term;

/** The base and the step of the induction over writes to the word. */
public final class WriteProof {
    /** A method of {@code WriteRules} that must be true of every write. */
    private record Rule(String name, Invariant invariant, String failure) {}

    private record Write(Route route, Access access) {}

    private static final List<Rule> RULES = List.of(
            new Rule("forwardOnly", Invariant.FORWARD_ONLY, "change the state along no edge of the diagram"),
            new Rule(
                    "countMovesByOne",
                    Invariant.COUNT_EXACT,
                    "change the count by more than one slot, or with the state"),
            new Rule("tidiesOnceAtZero", Invariant.TERMINATED_ONCE, "undo TIDYING, or mix it with a taken slot"),
            new Rule("staysWellFormed", Invariant.WORD_LAYOUT, "leave a word that no pool may have"));

    /** The invariant that each method of {@code Contracts} serves. */
    private static final Map<String, Invariant> CONTRACTS = Map.of(
            "get", Invariant.WORD_LAYOUT,
            "tryReserve", Invariant.WITHIN_BOUND,
            "tryRetire", Invariant.KEEPS_CORE,
            "release", Invariant.COUNT_EXACT,
            "advanceRunState", Invariant.FORWARD_ONLY,
            "tryTidy", Invariant.TERMINATED_ONCE,
            "markTerminated", Invariant.TERMINATED_ONCE);

    private final Codebase program;
    private final Routes routes;
    private final Solver solver;
    private final Confirmation replay;
    private final Map<MethodBody, List<Route>> routesByMethod = new HashMap<>();

    public WriteProof(Codebase program, Routes routes, Solver solver, Confirmation replay) {
        this.program = program;
        this.routes = routes;
        this.solver = solver;
        this.replay = replay;
    }

    /** The methods by which a thread can reach the word. */
    public List<MethodBody> entries() {
        return program.methods(program.type(Codebase.ATOMIC_CTL)).stream()
                .filter(code -> !code.is(Opcodes.ACC_PRIVATE) && !code.isInitializer())
                .toList();
    }

    public static String nameOf(MethodBody entry) {
        return "write/" + entry.distinctName();
    }

    public static List<String> invariantsOf(MethodBody entry) {
        List<Invariant> invariants =
                new ArrayList<>(RULES.stream().map(Rule::invariant).toList());
        invariants.add(CONTRACTS.getOrDefault(entry.method.name, Invariant.WORD_LAYOUT));
        return invariants.stream().distinct().sorted().map(Invariant::label).toList();
    }

    public List<Route> routesOf(MethodBody entry) {
        return routesByMethod.computeIfAbsent(entry, routes::through);
    }

    /** When a route is taken, given that each of its accesses finds a well-formed word. */
    public Formula premise(Route route) {
        List<Formula> parts = new ArrayList<>(List.of(route.condition()));
        for (int position = 0; position < Math.max(1, route.accesses().size()); position++) {
            parts.add(routes.transition("wellFormed", SharedWord.seenBy(position)));
        }
        return Formula.all(parts);
    }

    public Obligations proveBase(String name) {
        List<Case<Route>> cases = new ArrayList<>();
        Term word = SharedWord.seenBy(0);
        for (Route route : routes.toInitialWord()) {
            if (!(route.answer() instanceof Term initial)) {
                return Obligations.undecided("the constructor of AtomicCtl does not return: " + route.detail());
            }
            cases.add(new Case<>(
                    route, route.condition().and(word.equalTo(initial)), routes.transition("initial", word)));
        }
        Example<Route> wrong = solver.refute(name, cases);
        if (wrong == null) {
            return Obligations.proved(1);
        }
        if (replay.initialWord() != wrong.valueOf(word)) {
            throw Confirmation.unconfirmed(name);
        }
        return Obligations.refuted(
                Invariant.WORD_LAYOUT.label(),
                "a new word is not RUNNING with count 0.",
                "Confirmed: the real constructor left " + WordText.decode(replay.initialWord()) + ".");
    }

    /** Shows that every instruction that may write the word does write on a route that can be taken. */
    public Obligations proveCoverage(String name) {
        Obligations obligations = Obligations.NOTHING;
        for (Site site : WriteSites.find(program)) {
            List<Formula> ways = new ArrayList<>();
            for (MethodBody entry : entries()) {
                routesOf(entry).stream()
                        .filter(route -> route.writes().stream()
                                .anyMatch(write -> write.site().equals(site)))
                        .forEach(route -> ways.add(premise(route)));
            }
            if (ways.isEmpty()) {
                return Obligations.undecided("no obligation covers the write at " + site.where());
            }
            solver.requireSatisfiable(name + "." + site.code().method.name + "." + site.index(), Formula.any(ways));
            obligations = obligations.and(Obligations.proved(1));
        }
        return obligations.count() == 0 ? Obligations.undecided("core has no write to the word") : obligations;
    }

    public Obligations proveStep(MethodBody entry) {
        Obligations obligations = proveFollowed(entry);
        for (Rule rule : RULES) {
            obligations = obligations.and(Obligations.attempt(() -> proveRule(entry, rule)));
        }
        return obligations.and(Obligations.attempt(() -> proveContract(entry)));
    }

    private Obligations proveFollowed(MethodBody entry) {
        List<Case<Route>> unfollowed = routesOf(entry).stream()
                .filter(route -> !route.isComplete() && route.ending() != Ending.RETRIES)
                .map(route -> Case.never(route, premise(route)))
                .toList();
        Example<Route> gap = unfollowed.isEmpty() ? null : solver.search(nameOf(entry) + ".followed", unfollowed);
        return gap == null
                ? Obligations.NOTHING
                : Obligations.undecided(gap.subject().detail());
    }

    private Obligations proveRule(MethodBody entry, Rule rule) {
        List<Case<Write>> cases = new ArrayList<>();
        for (Route route : routesOf(entry)) {
            for (Access write : route.writes()) {
                Formula allowed = routes.transition(rule.name(), write.seen(), write.after());
                cases.add(new Case<>(new Write(route, write), premise(route), allowed));
            }
        }
        String name = nameOf(entry) + "." + rule.name();
        Example<Write> example = cases.isEmpty() ? null : solver.refute(name, cases);
        if (example == null) {
            return Obligations.proved(cases.isEmpty() ? 0 : 1);
        }
        Rerun rerun = new Rerun(entry, example.subject().route(), example);
        int position = rerun.route.accesses().indexOf(example.subject().access());
        MethodBody predicate = program.method(Codebase.SPEC + "WriteRules", rule.name(), "(II)Z");
        if (!rerun.refutes(predicate, position, List.of())) {
            throw Confirmation.unconfirmed(name);
        }
        return Obligations.refuted(
                rule.invariant().label(), entry.name() + " can " + rule.failure() + ".", rerun.account());
    }

    private Obligations proveContract(MethodBody entry) {
        Invariant invariant = CONTRACTS.get(entry.method.name);
        if (invariant == null) {
            boolean writes =
                    routesOf(entry).stream().anyMatch(route -> !route.writes().isEmpty());
            return writes
                    ? Obligations.undecided(entry.name() + " writes the word, and has no contract")
                    : Obligations.proved(1);
        }
        Type answer = Type.getReturnType(entry.method.desc);
        boolean mayThrow = answer.equals(Type.VOID_TYPE);
        String parameters = entry.method.desc.substring(1, entry.method.desc.indexOf(')'));
        String descriptor = "(II" + parameters + (mayThrow ? "Z" : answer.getDescriptor()) + ")Z";
        MethodBody contract = program.method(Codebase.SPEC + "Contracts", entry.method.name, descriptor);
        List<Case<Route>> cases = routesOf(entry).stream()
                .filter(Route::isComplete)
                .map(route -> new Case<>(route, premise(route), keeps(contract, route, mayThrow)))
                .toList();
        String name = nameOf(entry) + ".contract";
        Example<Route> example = solver.refute(name, cases);
        if (example == null) {
            return Obligations.proved(1);
        }
        Rerun rerun = new Rerun(entry, example.subject(), example);
        if (!rerun.breaks(contract, mayThrow)) {
            throw Confirmation.unconfirmed(name);
        }
        return Obligations.refuted(invariant.label(), entry.name() + " can break its contract.", rerun.account());
    }

    private Formula keeps(MethodBody contract, Route route, boolean mayThrow) {
        boolean threw = route.ending() == Ending.THREW;
        if (route.writes().size() > 1 || (threw && !mayThrow)) {
            return Formula.FALSE;
        }
        int position = decisive(route);
        Term before = SharedWord.seenBy(position);
        List<Datum> arguments = new ArrayList<>(List.of(
                before,
                route.accesses().isEmpty()
                        ? before
                        : route.accesses().get(position).after()));
        arguments.addAll(route.inputs());
        arguments.add(mayThrow ? Term.of(threw) : route.answer());
        return routes.holds(contract, arguments);
    }

    /** The access at which a call takes effect: its write, or else its last. */
    private static int decisive(Route route) {
        return route.writes().isEmpty()
                ? Math.max(0, route.accesses().size() - 1)
                : route.accesses().indexOf(route.writes().get(0));
    }

    /** A counterexample, played on the real method. */
    private final class Rerun {
        final Route route;
        private final MethodBody entry;
        private final List<Object> arguments;
        private final List<Integer> found = new ArrayList<>();
        private final Confirmation.Call call;

        Rerun(MethodBody entry, Route route, Example<?> example) {
            this.entry = entry;
            this.route = route;
            arguments = replay.arguments(entry, route, example);
            for (int position = 0; position < Math.max(1, route.accesses().size()); position++) {
                found.add((int) example.valueOf(SharedWord.seenBy(position)));
            }
            call = replay.callWord(
                    entry, arguments, found.subList(0, route.accesses().size()));
        }

        boolean refutes(MethodBody predicate, int position, List<? extends @Nullable Object> rest) {
            if (call.left().size() != route.accesses().size()) {
                return false;
            }
            List<@Nullable Object> all = new ArrayList<>(List.of(found.get(position), left(position)));
            all.addAll(rest);
            return Boolean.FALSE.equals(replay.callStatic(predicate, all).answer());
        }

        boolean breaks(MethodBody contract, boolean mayThrow) {
            if (call.thrown() instanceof Confirmation.ScriptEnded
                    || call.left().size() != route.accesses().size()) {
                return false;
            }
            List<@Nullable Object> rest = new ArrayList<>(arguments);
            rest.add(mayThrow ? Boolean.valueOf(call.thrown() != null) : call.answer());
            return route.writes().size() > 1
                    || (call.thrown() != null && !mayThrow)
                    || refutes(contract, decisive(route), rest);
        }

        private int left(int position) {
            return (call.left().isEmpty() ? found : call.left()).get(position);
        }

        String account() {
            List<String> lines = new ArrayList<>();
            lines.add(entry.method.name + "(" + String.join(", ", WordText.arguments(entry, arguments, false)) + ")");
            for (int position = 0; position < route.accesses().size(); position++) {
                Access access = route.accesses().get(position);
                String wrote = access.written() == null ? "" : " and writes " + WordText.decode(left(position));
                lines.add(String.format(
                        Locale.ROOT,
                        "  %-20s %s finds %s%s",
                        access.site().where(),
                        access.operation(),
                        WordText.decode(found.get(position)),
                        wrote));
            }
            if (route.isComplete()) {
                lines.add(
                        call.thrown() != null
                                ? "  throws " + call.thrown()
                                : "  returns" + (call.answer() == null ? "" : " " + call.answer()));
            }
            lines.add("Confirmed on the real method, with these words left for it as if by other threads.");
            return String.join("\n", lines);
        }
    }
}
