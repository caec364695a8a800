package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Trace;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Datum;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Instance;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.Route.Access;
import org.poolproof.prover.symbolic.Route.Ending;
import org.poolproof.prover.symbolic.Route.Mark;
import org.poolproof.prover.symbolic.Routes;
import org.poolproof.prover.symbolic.Term;

/** Our own word: the induction that any word gets, under the names of the pool's invariants, and a contract a method. */
public final class CtlProof {
    private static final String RULES = Codebase.SPEC + "WriteRules";
    private static final String CONTRACTS = Codebase.SPEC + "Contracts";
    private static final String FIELD = "word";

    /** The invariant that each method of {@code WriteRules} and {@code Contracts} serves. */
    private static final Map<String, Invariant> SERVES = Map.ofEntries(
            Map.entry("wellFormed", Invariant.WORD_LAYOUT),
            Map.entry("forwardOnly", Invariant.FORWARD_ONLY),
            Map.entry("countMovesByOne", Invariant.COUNT_EXACT),
            Map.entry("tidiesOnceAtZero", Invariant.TERMINATED_ONCE),
            Map.entry("initial", Invariant.WORD_LAYOUT),
            Map.entry("get", Invariant.WORD_LAYOUT),
            Map.entry("tryReserve", Invariant.WITHIN_BOUND),
            Map.entry("tryRetire", Invariant.KEEPS_CORE),
            Map.entry("release", Invariant.COUNT_EXACT),
            Map.entry("advanceRunState", Invariant.FORWARD_ONLY),
            Map.entry("tryTidy", Invariant.TERMINATED_ONCE),
            Map.entry("markTerminated", Invariant.TERMINATED_ONCE));

    private final Codebase program;
    private final Routes routes;
    private final Solver solver;
    private @Nullable WordInduction induction;

    public CtlProof(Codebase program, Routes routes, Solver solver) {
        this.program = program;
        this.routes = routes;
        this.solver = solver;
    }

    public WordInduction induction() {
        if (induction == null) {
            WordScan scan = new WordScan(program, Codebase.ATOMIC_CTL, FIELD);
            WordSpec spec = WordSpec.read(program, RULES, Codebase.ATOMIC_CTL, FIELD);
            induction = new WordInduction(program, routes, solver, scan, spec, WordText.CTL);
        }
        return induction;
    }

    public List<MethodBody> entries() {
        return program.methods(program.type(Codebase.ATOMIC_CTL)).stream()
                .filter(code -> !code.is(Opcodes.ACC_PRIVATE) && !code.isInitializer())
                .toList();
    }

    public static String nameOf(MethodBody entry) {
        return "write/" + entry.distinctName();
    }

    public static List<String> invariantsOf(MethodBody entry) {
        return Stream.of("wellFormed", "forwardOnly", "countMovesByOne", "tidiesOnceAtZero", entry.method.name)
                .flatMap(name -> Stream.ofNullable(SERVES.get(name)))
                .distinct()
                .sorted()
                .map(Invariant::label)
                .toList();
    }

    public Obligations proveBase(String name) {
        return labelled(induction().proveBase(name, List.of(program.method(CONTRACTS, "initial", "(I)Z"))));
    }

    public Obligations proveCoverage(String name) {
        Obligations some = induction().proveCoverage(name);
        return some.doubt() == null ? induction().proveNoDeadWrite(name) : some;
    }

    public Obligations proveStep(MethodBody entry) {
        return labelled(
                induction().proveStep(nameOf(entry), entry).and(Obligations.attempt(() -> proveContract(entry))));
    }

    private static Obligations labelled(Obligations found) {
        Map<String, Trace> refuted = new LinkedHashMap<>();
        found.refuted()
                .forEach((name, trace) -> refuted.putIfAbsent(
                        SERVES.getOrDefault(name, Invariant.WORD_LAYOUT).label(), trace));
        return new Obligations(found.count(), refuted, found.doubt());
    }

    private Obligations proveContract(MethodBody entry) {
        List<Route> ways = induction().routesOf(entry);
        for (Route route : ways) {
            if (route.marks().contains(Mark.APPROXIMATE) || route.marks().contains(Mark.LOCKS)) {
                return Obligations.undecided(
                        entry.name() + " uses a lock, a field or a call that has no exact meaning");
            }
            for (Access access : route.accesses()) {
                if (access.weak()) {
                    return Obligations.undecided("the protocol needs each access to be volatile, and "
                            + access.operation() + " at " + access.site().where() + " is weaker");
                }
            }
        }
        if (!SERVES.containsKey(entry.method.name)) {
            return induction().writers().contains(entry)
                    ? Obligations.undecided(entry.name() + " writes the word, and has no contract")
                    : Obligations.proved(1);
        }
        Type answer = Type.getReturnType(entry.method.desc);
        boolean mayThrow = answer.equals(Type.VOID_TYPE);
        String parameters = entry.method.desc.substring(1, entry.method.desc.indexOf(')'));
        String descriptor = "(II" + parameters + (mayThrow ? "Z" : answer.getDescriptor()) + ")Z";
        MethodBody contract = program.method(CONTRACTS, entry.method.name, descriptor);

        String name = nameOf(entry) + ".contract";
        Example<Route> example = solver.refute(
                name,
                ways.stream()
                        .filter(route -> route.isComplete() && !route.inputs().contains(Instance.NULL))
                        .map(route ->
                                new Case<>(route, induction().premise(entry, route), keeps(contract, route, mayThrow)))
                        .toList());
        if (example == null) {
            return Obligations.proved(1);
        }
        Route route = example.subject();
        Rerun rerun = new Rerun(induction(), entry, route, route.accesses().size(), example, StandIn.QUIET);
        Throwable thrown = rerun.call.thrown();
        List<@Nullable Object> rest = new ArrayList<>(rerun.call.arguments());
        rest.add(mayThrow ? Boolean.valueOf(thrown != null) : rerun.call.answer());
        boolean confirmed = rerun.madeEachAccess()
                && !(thrown instanceof ConfirmingCall.ScriptEnded)
                && (route.writes().size() > 1
                        || (thrown != null && !mayThrow)
                        || rerun.refutes(contract, decisive(route), rest));
        if (!confirmed) {
            throw ConfirmingCall.unconfirmed(name);
        }
        return Obligations.refuted(entry.method.name, entry.name() + " can break its contract.", rerun.account());
    }

    private Formula keeps(MethodBody contract, Route route, boolean mayThrow) {
        boolean threw = route.ending() == Ending.THREW;
        if (route.writes().size() > 1 || (threw && !mayThrow)) {
            return Formula.FALSE;
        }
        int position = decisive(route);
        Term before = induction().word.seenBy(position);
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
}
