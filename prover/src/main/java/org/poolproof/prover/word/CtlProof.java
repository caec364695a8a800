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
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Instance;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;
import org.poolproof.prover.symbolic.SymbolicValue;
import org.poolproof.prover.symbolic.Term;
import org.poolproof.prover.symbolic.WordField;

/** Our own word: the induction that any word gets, under the names of the pool's invariants, and a contract a method. */
public final class CtlProof {
    private static final String RULES = Codebase.SPEC + "WriteRules";
    private static final String CONTRACTS = Codebase.SPEC + "Contracts";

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
    private final SymbolicExecutor executor;
    private final Solver solver;
    private @Nullable WordInduction induction;

    public CtlProof(Codebase program, SymbolicExecutor executor, Solver solver) {
        this.program = program;
        this.executor = executor;
        this.solver = solver;
    }

    private WordInduction induction() {
        if (induction == null) {
            WordField word = WordField.find(program, Codebase.ATOMIC_CTL, "word");
            WordScan scan = new WordScan(program, word);
            WordSpec spec = WordSpec.read(program, RULES, word);
            induction = new WordInduction(program, executor, solver, scan, spec, WordText.CTL);
        }
        return induction;
    }

    public List<MethodBody> entries() {
        return program.methods(Codebase.ATOMIC_CTL).stream()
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
        List<SymbolicPath> ways = induction().pathsOf(entry);
        for (SymbolicPath path : ways) {
            if (path.marks().contains(Mark.APPROXIMATE) || path.marks().contains(Mark.LOCKS)) {
                return Obligations.undecided(
                        entry.name() + " uses a lock, a field or a call that has no exact meaning");
            }
            for (Access access : path.accesses()) {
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
        List<Case<SymbolicPath>> cases = ways.stream()
                .filter(path -> path.isComplete() && !path.inputs().contains(Instance.NULL))
                .map(path -> new Case<>(path, induction().premise(entry, path), keeps(contract, path, mayThrow)))
                .toList();
        Example<SymbolicPath> example = solver.search(name, cases);
        if (example == null) {
            // A contract whose premises cannot hold is undecided.
            solver.example(name, cases);
            return Obligations.proved(1);
        }
        SymbolicPath path = example.subject();
        Rerun rerun = new Rerun(induction(), entry, path, path.accesses().size(), example, StandIn.QUIET);
        Throwable thrown = rerun.call.thrown();
        List<@Nullable Object> rest = new ArrayList<>(rerun.call.arguments());
        rest.add(mayThrow ? Boolean.valueOf(thrown != null) : rerun.call.answer());
        boolean confirmed = rerun.madeEachAccess()
                && !(thrown instanceof ConfirmingCall.ScriptEnded)
                && (path.writes().size() > 1
                        || (thrown != null && !mayThrow)
                        || rerun.refutes(contract, decisive(path), rest));
        if (!confirmed) {
            throw ConfirmingCall.unconfirmed(name);
        }
        return Obligations.refuted(entry.method.name, entry.name() + " can break its contract.", rerun.account());
    }

    private Formula keeps(MethodBody contract, SymbolicPath path, boolean mayThrow) {
        boolean threw = path.ending() == Ending.THREW;
        if (path.writes().size() > 1 || (threw && !mayThrow)) {
            return Formula.FALSE;
        }
        int position = decisive(path);
        Term before = induction().word.seenBy(position);
        Term after = path.accesses().isEmpty()
                ? before
                : path.accesses().get(position).after();
        List<SymbolicValue> arguments = new ArrayList<>(List.of(before, after));
        arguments.addAll(path.inputs());
        arguments.add(mayThrow ? Term.of(threw) : path.answer());
        return executor.holds(contract, arguments);
    }

    /** The access at which a call takes effect: its write, or else its last. */
    private static int decisive(SymbolicPath path) {
        return path.writes().isEmpty()
                ? Math.max(0, path.accesses().size() - 1)
                : path.accesses().indexOf(path.writes().get(0));
    }
}
