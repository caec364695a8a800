package org.poolproof.checker.prove;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.checker.prove.Code.Site;
import org.poolproof.checker.prove.Route.Access;
import org.poolproof.checker.prove.Route.Ending;
import org.poolproof.checker.prove.Solver.Case;
import org.poolproof.checker.prove.Solver.Example;
import org.poolproof.checks.result.Invariant;

/** The base and the step of the induction over writes to the word. */
final class WriteProof {
    /** A method of {@code Transitions} that must be true of every write. */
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

    private final Program program;
    private final Routes routes;
    private final Solver solver;
    private final Replay replay;
    private final Map<Code, List<Route>> routesByMethod = new HashMap<>();

    WriteProof(Program program, Routes routes, Solver solver, Replay replay) {
        this.program = program;
        this.routes = routes;
        this.solver = solver;
        this.replay = replay;
    }

    /** The methods by which a thread can reach the word. */
    List<Code> entries() {
        return program.methods(program.type(Program.ATOMIC_CTL)).stream()
                .filter(code -> !code.is(Opcodes.ACC_PRIVATE) && !code.isInitializer())
                .toList();
    }

    static String nameOf(Code entry) {
        return "write/" + entry.distinctName();
    }

    static List<String> invariantsOf(Code entry) {
        List<Invariant> invariants =
                new ArrayList<>(RULES.stream().map(Rule::invariant).toList());
        invariants.add(CONTRACTS.getOrDefault(entry.method.name, Invariant.WORD_LAYOUT));
        return invariants.stream().distinct().sorted().map(Invariant::label).toList();
    }

    List<Route> routesOf(Code entry) {
        return routesByMethod.computeIfAbsent(entry, routes::through);
    }

    /** When a route is taken, given that each of its accesses finds a well-formed word. */
    Formula premise(Route route) {
        List<Formula> parts = new ArrayList<>(List.of(route.condition()));
        for (int position = 0; position < Math.max(1, route.accesses().size()); position++) {
            parts.add(routes.transition("wellFormed", SharedWord.seenBy(position)));
        }
        return Formula.all(parts);
    }

    Finding proveBase(String name) {
        List<Case<Route>> cases = new ArrayList<>();
        Term word = SharedWord.seenBy(0);
        for (Route route : routes.toInitialWord()) {
            if (!(route.answer() instanceof Term initial)) {
                return Finding.undecided("the constructor of AtomicCtl does not return: " + route.detail());
            }
            cases.add(new Case<>(
                    route, route.condition().and(word.equalTo(initial)), routes.transition("initial", word)));
        }
        Example<Route> wrong = solver.refute(name, cases);
        if (wrong == null) {
            return Finding.proved(1);
        }
        if (replay.initialWord() != wrong.valueOf(word)) {
            throw Replay.unconfirmed(name);
        }
        return Finding.refuted(
                Invariant.WORD_LAYOUT.label(),
                "a new word is not RUNNING with count 0.",
                "Confirmed: the real constructor left " + Words.decode(replay.initialWord()) + ".");
    }

    /** Shows that every instruction that may write the word does write on a route that can be taken. */
    Finding proveCoverage(String name) {
        Finding finding = Finding.NOTHING;
        for (Site site : WriteSites.find(program)) {
            List<Formula> ways = new ArrayList<>();
            for (Code entry : entries()) {
                routesOf(entry).stream()
                        .filter(route -> route.writes().stream()
                                .anyMatch(write -> write.site().equals(site)))
                        .forEach(route -> ways.add(premise(route)));
            }
            if (ways.isEmpty()) {
                return Finding.undecided("no obligation covers the write at " + site.where());
            }
            solver.requireSatisfiable(name + "." + site.code().method.name + "." + site.index(), Formula.any(ways));
            finding = finding.and(Finding.proved(1));
        }
        return finding.obligations() == 0 ? Finding.undecided("core has no write to the word") : finding;
    }

    Finding proveStep(Code entry) {
        Finding finding = proveFollowed(entry);
        for (Rule rule : RULES) {
            finding = finding.and(Finding.attempt(() -> proveRule(entry, rule)));
        }
        return finding.and(Finding.attempt(() -> proveContract(entry)));
    }

    private Finding proveFollowed(Code entry) {
        List<Case<Route>> unfollowed = routesOf(entry).stream()
                .filter(route -> !route.isComplete() && route.ending() != Ending.RETRIES)
                .map(route -> Case.never(route, premise(route)))
                .toList();
        Example<Route> gap = unfollowed.isEmpty() ? null : solver.search(nameOf(entry) + ".followed", unfollowed);
        return gap == null ? Finding.NOTHING : Finding.undecided(gap.subject().detail());
    }

    private Finding proveRule(Code entry, Rule rule) {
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
            return Finding.proved(cases.isEmpty() ? 0 : 1);
        }
        Rerun rerun = new Rerun(entry, example.subject().route(), example);
        int position = rerun.route.accesses().indexOf(example.subject().access());
        Code predicate = program.method(Program.SPEC + "Transitions", rule.name(), "(II)Z");
        if (!rerun.refutes(predicate, position, List.of())) {
            throw Replay.unconfirmed(name);
        }
        return Finding.refuted(
                rule.invariant().label(), entry.name() + " can " + rule.failure() + ".", rerun.account());
    }

    private Finding proveContract(Code entry) {
        Invariant invariant = CONTRACTS.get(entry.method.name);
        if (invariant == null) {
            boolean writes =
                    routesOf(entry).stream().anyMatch(route -> !route.writes().isEmpty());
            return writes
                    ? Finding.undecided(entry.name() + " writes the word, and has no contract")
                    : Finding.proved(1);
        }
        Type answer = Type.getReturnType(entry.method.desc);
        boolean mayThrow = answer.equals(Type.VOID_TYPE);
        String parameters = entry.method.desc.substring(1, entry.method.desc.indexOf(')'));
        String descriptor = "(II" + parameters + (mayThrow ? "Z" : answer.getDescriptor()) + ")Z";
        Code contract = program.method(Program.SPEC + "Contracts", entry.method.name, descriptor);
        List<Case<Route>> cases = routesOf(entry).stream()
                .filter(Route::isComplete)
                .map(route -> new Case<>(route, premise(route), keeps(contract, route, mayThrow)))
                .toList();
        String name = nameOf(entry) + ".contract";
        Example<Route> example = solver.refute(name, cases);
        if (example == null) {
            return Finding.proved(1);
        }
        Rerun rerun = new Rerun(entry, example.subject(), example);
        if (!rerun.breaks(contract, mayThrow)) {
            throw Replay.unconfirmed(name);
        }
        return Finding.refuted(invariant.label(), entry.name() + " can break its contract.", rerun.account());
    }

    private Formula keeps(Code contract, Route route, boolean mayThrow) {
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
        private final Code entry;
        private final List<Object> arguments;
        private final List<Integer> found = new ArrayList<>();
        private final Replay.Call call;

        Rerun(Code entry, Route route, Example<?> example) {
            this.entry = entry;
            this.route = route;
            arguments = replay.arguments(entry, route, example);
            for (int position = 0; position < Math.max(1, route.accesses().size()); position++) {
                found.add((int) example.valueOf(SharedWord.seenBy(position)));
            }
            call = replay.callWord(
                    entry, arguments, found.subList(0, route.accesses().size()));
        }

        boolean refutes(Code predicate, int position, List<? extends @Nullable Object> rest) {
            if (call.left().size() != route.accesses().size()) {
                return false;
            }
            List<@Nullable Object> all = new ArrayList<>(List.of(found.get(position), left(position)));
            all.addAll(rest);
            return Boolean.FALSE.equals(replay.callStatic(predicate, all).answer());
        }

        boolean breaks(Code contract, boolean mayThrow) {
            if (call.thrown() instanceof Replay.ScriptEnded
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
            lines.add(entry.method.name + "(" + String.join(", ", Words.arguments(entry, arguments, false)) + ")");
            for (int position = 0; position < route.accesses().size(); position++) {
                Access access = route.accesses().get(position);
                String wrote = access.written() == null ? "" : " and writes " + Words.decode(left(position));
                lines.add(String.format(
                        Locale.ROOT,
                        "  %-20s %s finds %s%s",
                        access.site().where(),
                        access.operation(),
                        Words.decode(found.get(position)),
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
