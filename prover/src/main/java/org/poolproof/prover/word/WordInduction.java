package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.Route.Access;
import org.poolproof.prover.symbolic.Route.Ending;
import org.poolproof.prover.symbolic.Route.Mark;
import org.poolproof.prover.symbolic.Route.Sight;
import org.poolproof.prover.symbolic.Routes;
import org.poolproof.prover.symbolic.Term;
import org.poolproof.prover.symbolic.WordField;

/**
 * The induction over the writes to a word. Each access finds a new unknown word, of which only the spec is known: that
 * stands for all that any number of threads could have done since the last. Refutations go by the name of the spec's
 * method.
 */
public final class WordInduction {
    /** How many counterexamples of one length are put to the real method. */
    private static final int MAX_TRIES = 4;

    private record Write(Route route, int position) {}

    public final WordScan scan;
    final Codebase program;
    final WordField word;

    private final Routes routes;
    private final Solver solver;
    private final WordSpec spec;
    private final WordText text;
    private final Map<MethodBody, List<Route>> routesByMethod = new HashMap<>();
    private @Nullable List<MethodBody> lasting;

    public WordInduction(Codebase program, Routes routes, Solver solver, WordScan scan, WordSpec spec, WordText text) {
        this.program = program;
        this.routes = routes;
        this.solver = solver;
        this.scan = scan;
        this.spec = spec;
        this.text = text;
        word = scan.word;
    }

    public List<Route> routesOf(MethodBody entry) {
        return routesByMethod.computeIfAbsent(entry, unused -> routes.through(entry, word));
    }

    String show(long value) {
        return text.show(value, word.bits());
    }

    /** What the induction assumes: the invariants, and each rule that holds across any number of writes, or none. */
    public List<MethodBody> hypotheses() {
        return Stream.concat(spec.invariants().stream(), lasting().stream()).toList();
    }

    private List<MethodBody> lasting() {
        if (lasting == null) {
            Term a = word.seenBy(0);
            Term b = word.seenBy(1);
            Term c = word.seenBy(2);
            Formula possible = Formula.all(List.of(possible(a), possible(b), possible(c)));
            lasting = spec.rules().stream()
                    .filter(rule -> solver.isImpossible(
                            rule.method.name + ".lasts",
                            possible.and(Formula.any(List.of(
                                    holds(rule, a, a).not(),
                                    Formula.all(List.of(
                                            holds(rule, a, b),
                                            holds(rule, b, c),
                                            holds(rule, a, c).not())))))))
                    .toList();
        }
        return lasting;
    }

    private Formula holds(MethodBody predicate, Term... words) {
        return routes.holds(predicate, List.of(words));
    }

    private Formula possible(Term value) {
        return Formula.all(spec.invariants().stream()
                .map(invariant -> holds(invariant, value))
                .toList());
    }

    /** When a route is taken, given what is known of the words that its first {@code length} accesses find. */
    public Formula premise(MethodBody entry, Route route, int length) {
        List<Formula> parts = new ArrayList<>(List.of(route.condition(), possible(word.seenBy(0))));
        // A closed loop stands for further turns, after which less may be known than after the first.
        boolean chained =
                routesOf(entry).stream().noneMatch(other -> other.marks().contains(Mark.LOOPS_OVER_A_WRITE));
        MethodBody guarantee = guaranteeOf(entry);
        Term last = null;
        for (Access access : route.accesses().subList(0, length)) {
            parts.add(possible(access.seen()));
            if (guarantee != null && access.sight() == Sight.LATEST) {
                parts.add(holds(guarantee, access.seen()));
            }
            if (access.sight() == Sight.LATEST || access.sight() == Sight.COHERENT) {
                for (MethodBody rule : lasting()) {
                    parts.add(last == null || !chained ? Formula.TRUE : holds(rule, last, access.seen()));
                }
                last = access.after();
            }
            guarantee = access.writes() ? null : guarantee;
        }
        return Formula.all(parts);
    }

    private @Nullable MethodBody guaranteeOf(MethodBody entry) {
        return scan.isOffered(entry) ? spec.premises().get(entry.method.name) : null;
    }

    /** Shows that each of {@code claims} is true of the first word. */
    public Obligations proveBase(String name, List<MethodBody> claims) {
        List<Route> ways = routes.toFirstWord(word);
        List<Route> made =
                ways.stream().filter(route -> route.ending() == Ending.RETURNED).toList();
        Obligations all = followed(name, ways, Route::condition);
        if (made.isEmpty()) {
            return all.and(
                    Obligations.undecided("no constructor of " + MethodBody.simpleName(word.type()) + " returns"));
        }
        solver.requireSatisfiable(
                name, Formula.any(made.stream().map(Route::condition).toList()));
        for (MethodBody claim : claims) {
            all = all.and(Obligations.attempt(() -> proveFirst(name + "." + claim.method.name, made, claim)));
        }
        return all;
    }

    private Obligations proveFirst(String name, List<Route> made, MethodBody claim) {
        Example<Route> wrong = solver.search(
                name,
                made.stream()
                        .map(route -> new Case<>(route, route.condition(), holds(claim, (Term) route.answer())))
                        .toList());
        if (wrong == null) {
            return Obligations.proved(1);
        }
        ConfirmingCall confirmation = new ConfirmingCall(program, word.type(), wrong.subject(), wrong, StandIn.QUIET);
        ConfirmingCall.Call call = confirmation.firstWord(word);
        long first = call.left().get(0);
        if (!confirmation.refutes(
                claim, List.of(ConfirmingCall.number(word.bits() == Long.SIZE ? long.class : int.class, first)))) {
            throw ConfirmingCall.unconfirmed(name);
        }
        Route.Making making = wrong.subject().making();
        String arguments =
                making == null ? "" : String.join(", ", WordText.HEX.arguments(making.constructor(), call.arguments()));
        if (making != null
                && making.constructor().is(Opcodes.ACC_PRIVATE)
                && !making.inputs().isEmpty()) {
            throw new Undecided(claim.method.name + " fails if the private constructor is given " + arguments
                    + ", and its callers are not followed");
        }
        return Obligations.refuted(
                claim.method.name,
                "the first word breaks " + claim.method.name + ".",
                "Confirmed: the real "
                        + (making == null
                                ? "initializer"
                                : making.constructor().isInitializer()
                                        ? "constructor"
                                        : making.constructor().name())
                        + " left " + show(first) + (arguments.isEmpty() ? "." : ", given " + arguments + "."));
    }

    /** Shows that each write by a method keeps the spec. */
    public Obligations proveStep(String name, MethodBody entry) {
        Obligations all = followed(name, routesOf(entry), route -> premiseOfAll(entry, route));
        MethodBody guarantee = guaranteeOf(entry);
        if (guarantee != null) {
            solver.requireSatisfiable(name, possible(word.seenBy(0)).and(holds(guarantee, word.seenBy(0))));
        }
        for (MethodBody claim :
                Stream.concat(spec.rules().stream(), spec.invariants().stream()).toList()) {
            all = all.and(Obligations.attempt(() -> proveWrites(name + "." + claim.method.name, entry, claim)));
        }
        return all;
    }

    public Formula premiseOfAll(MethodBody entry, Route route) {
        return premise(entry, route, route.accesses().size());
    }

    private Obligations followed(String name, List<Route> ways, Function<Route, Formula> premise) {
        List<Case<Route>> unfollowed = ways.stream()
                .filter(route -> route.ending() == Ending.UNFOLLOWED)
                .map(route -> Case.never(route, premise.apply(route)))
                .toList();
        Example<Route> gap = unfollowed.isEmpty() ? null : solver.search(name + ".followed", unfollowed);
        return gap == null
                ? Obligations.NOTHING
                : Obligations.undecided(gap.subject().detail());
    }

    private Obligations proveWrites(String name, MethodBody entry, MethodBody claim) {
        List<Case<Write>> cases = new ArrayList<>();
        for (Route route : routesOf(entry)) {
            for (Access write : route.writes()) {
                int position = route.accesses().indexOf(write);
                Formula goal = claim.parameters().size() == 1
                        ? holds(claim, write.after())
                        : holds(claim, write.seen(), write.after());
                cases.add(new Case<>(new Write(route, position), premise(entry, route, position + 1), goal));
            }
        }
        // The shortest counterexample is the clearest, and an exact one is sure to be confirmed.
        Map<Integer, List<Case<Write>>> ranked = cases.stream()
                .collect(Collectors.groupingBy(
                        one -> 2 * one.subject().position()
                                + (one.subject().route().marks().contains(Mark.APPROXIMATE) ? 1 : 0),
                        TreeMap::new,
                        Collectors.toList()));
        Obligations all = Obligations.proved(cases.isEmpty() ? 0 : 1);
        for (var rank : ranked.entrySet()) {
            List<Case<Write>> open = rank.getValue();
            for (int tries = 0; tries < MAX_TRIES && all.refuted().isEmpty(); tries++) {
                Example<Write> example = solver.search(name + "." + rank.getKey(), open);
                if (example == null) {
                    break;
                }
                Case<Write> broken = open.stream()
                        .filter(one -> one.subject().equals(example.subject()))
                        .findAny()
                        .orElseThrow();
                all = all.and(Obligations.attempt(() -> confirm(name, entry, claim, broken, example)));
                open.remove(broken);
            }
        }
        return all;
    }

    private Obligations confirm(
            String name, MethodBody entry, MethodBody claim, Case<Write> broken, Example<Write> found) {
        Route route = broken.subject().route();
        int position = broken.subject().position();
        String breaks = "a write by " + entry.name() + " can break " + claim.method.name;
        if (!scan.isOffered(entry)) {
            throw new Undecided(
                    breaks + " at " + route.accesses().get(position).site().where()
                            + ", if it may run at any time and on any values; who calls a lambda or another class is not followed");
        }
        Example<Write> example = found;
        boolean locks = route.marks().contains(Mark.LOCKS);
        if (locks || route.accesses().stream().anyMatch(access -> access.sight() == Sight.FOREIGN)) {
            // What other threads can do here is not known, so only a fault that needs none of them is sure.
            Formula alone = Formula.all(IntStream.range(0, position)
                    .mapToObj(at -> route.accesses().get(at).after().equalTo(word.seenBy(at + 1)))
                    .toList());
            example = solver.search(
                    name + ".alone",
                    List.of(new Case<>(broken.subject(), broken.premise().and(alone), broken.goal())));
        }
        if (example == null) {
            throw new Undecided(breaks
                    + (locks
                            ? ", unless its lock keeps other writers out, and locks are not followed"
                            : " in a race on the word of another object, which cannot be confirmed"));
        }
        for (StandIn objects : StandIn.values()) {
            Rerun rerun = new Rerun(this, entry, route, position + 1, example, objects);
            if (rerun.refutes(claim, position, List.of())) {
                return Obligations.refuted(claim.method.name, breaks + ".", rerun.account());
            }
        }
        throw ConfirmingCall.unconfirmed(name);
    }

    /** Shows that some write can happen, and that no write is out of the proof's reach. */
    public Obligations proveCoverage(String name) {
        for (MethodBody writer : word.writers()) {
            if (scan.isNeverCalled(writer)) {
                return Obligations.undecided("no obligation covers the write at "
                        + new Site(writer, writer.method.instructions.size() - 1).where() + ", as nothing calls "
                        + writer.name());
            }
        }
        Formula written = whenWritten(site -> true);
        if (written.equals(Formula.FALSE)) {
            return Obligations.undecided("no method writes the word, so the spec would be true vacuously");
        }
        solver.requireSatisfiable(name, written);
        return Obligations.proved(1);
    }

    /** Shows that each instruction that may write the word can do so. */
    public Obligations proveNoDeadWrite(String name) {
        for (Site site : scan.writes) {
            solver.requireSatisfiable(
                    name + "." + site.code().method.name + "." + site.index(), whenWritten(site::equals));
        }
        return Obligations.proved(scan.writes.size());
    }

    private Formula whenWritten(Predicate<Site> where) {
        List<Formula> ways = new ArrayList<>();
        for (MethodBody entry : writers()) {
            for (Route route : routesOf(entry)) {
                route.writes().stream()
                        .filter(write -> where.test(write.site()))
                        .forEach(write ->
                                ways.add(premise(entry, route, route.accesses().indexOf(write) + 1)));
            }
        }
        return Formula.any(ways);
    }

    /** The entries that may write. */
    public List<MethodBody> writers() {
        return scan.entries();
    }
}
