package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;
import org.poolproof.prover.symbolic.SymbolicPath.Sight;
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

    private record Write(MethodBody entry, SymbolicPath path, int position) {
        Access access() {
            return path.accesses().get(position);
        }

        List<Access> upToHere() {
            return path.accesses().subList(0, position + 1);
        }

        /** The shortest counterexample is the clearest, and an exact one is sure to be confirmed. */
        int rank() {
            return 2 * position + (path.marks().contains(Mark.APPROXIMATE) ? 1 : 0);
        }
    }

    private final WordScan scan;
    final Codebase program;
    final WordField word;

    private final SymbolicExecutor executor;
    private final Solver solver;
    private final WordSpec spec;
    private final WordText text;
    private final Map<MethodBody, List<SymbolicPath>> pathsByMethod = new HashMap<>();
    private @Nullable List<MethodBody> lasting;

    public WordInduction(
            Codebase program, SymbolicExecutor executor, Solver solver, WordScan scan, WordSpec spec, WordText text) {
        this.program = program;
        this.executor = executor;
        this.solver = solver;
        this.scan = scan;
        this.spec = spec;
        this.text = text;
        word = scan.word;
        word.premised().addAll(spec.premises().keySet());
    }

    public List<SymbolicPath> pathsOf(MethodBody entry) {
        return pathsByMethod.computeIfAbsent(entry, unused -> executor.through(entry, word));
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
            lasting = spec.rules().stream().filter(this::lasts).toList();
        }
        return lasting;
    }

    /** Whether a rule is reflexive and transitive. */
    private boolean lasts(MethodBody rule) {
        Term a = word.seenBy(0);
        Term b = word.seenBy(1);
        Term c = word.seenBy(2);
        Formula possible = Formula.all(List.of(possible(a), possible(b), possible(c)));
        Formula irreflexive = holds(rule, a, a).not();
        Formula intransitive = Formula.all(
                List.of(holds(rule, a, b), holds(rule, b, c), holds(rule, a, c).not()));
        return solver.isImpossible(
                rule.method.name + ".lasts", possible.and(Formula.any(List.of(irreflexive, intransitive))));
    }

    private Formula holds(MethodBody predicate, Term... words) {
        return executor.holds(predicate, List.of(words));
    }

    private Formula possible(Term value) {
        return Formula.all(spec.invariants().stream()
                .map(invariant -> holds(invariant, value))
                .toList());
    }

    /** When a path is taken, given what is known of the words that its accesses find. */
    Formula premise(MethodBody entry, SymbolicPath path) {
        return premise(guaranteeOn(entry, path), path.condition(), path.accesses());
    }

    private Formula premise(Write write) {
        return premise(guaranteeOn(write.entry, write.path), write.access().condition(), write.upToHere());
    }

    private Formula premise(@Nullable MethodBody given, Formula condition, List<Access> accesses) {
        List<Formula> parts = new ArrayList<>(List.of(condition, possible(word.seenBy(0))));
        MethodBody guarantee = given;
        Term last = null;
        for (Access access : accesses) {
            parts.add(possible(access.seen()));
            if (guarantee != null && access.sight() == Sight.LATEST) {
                parts.add(holds(guarantee, access.seen()));
            }
            if (access.sight() == Sight.LATEST || access.sight() == Sight.COHERENT) {
                for (MethodBody rule : lasting()) {
                    parts.add(last == null ? Formula.TRUE : holds(rule, last, access.seen()));
                }
                last = access.after();
            }
            guarantee = access.writes() ? null : guarantee;
        }
        return Formula.all(parts);
    }

    private @Nullable MethodBody guaranteeOn(MethodBody entry, SymbolicPath path) {
        return path.marks().contains(Mark.CALLS_BACK) ? null : guaranteeOf(entry);
    }

    private @Nullable MethodBody guaranteeOf(MethodBody entry) {
        return scan.isOffered(entry) ? spec.premises().get(entry.method.name) : null;
    }

    /** Shows that each of {@code claims} is true of the first word. */
    public Obligations proveBase(String name, List<MethodBody> claims) {
        List<SymbolicPath> ways = executor.toFirstWord(word);
        List<SymbolicPath> made =
                ways.stream().filter(path -> path.ending() == Ending.RETURNED).toList();
        Obligations all = followed(name, ways, SymbolicPath::condition);
        if (made.isEmpty()) {
            return all.and(
                    Obligations.undecided("no constructor of " + MethodBody.simpleName(word.type()) + " returns"));
        }
        solver.requireSatisfiable(
                name, Formula.any(made.stream().map(SymbolicPath::condition).toList()));
        for (MethodBody claim : claims) {
            all = all.and(Obligations.attempt(() -> proveFirst(name + "." + claim.method.name, made, claim)));
        }
        return all;
    }

    private Obligations proveFirst(String name, List<SymbolicPath> made, MethodBody claim) {
        Example<SymbolicPath> wrong = solver.search(
                name,
                made.stream()
                        .map(path -> new Case<>(path, path.condition(), holds(claim, (Term) path.answer())))
                        .toList());
        if (wrong == null) {
            return Obligations.proved(1);
        }
        ClassLoader loader = Instrumentation.loader(program, Set.of(), word.type());
        ConfirmingCall confirmation = new ConfirmingCall(loader, wrong.subject(), wrong, StandIn.QUIET);
        ConfirmingCall.Call call = confirmation.firstWord(word);
        long first = call.left().get(0);
        if (!confirmation.refutes(claim, List.of(ConfirmingCall.number(word, first)))) {
            throw ConfirmingCall.unconfirmed(name);
        }
        SymbolicPath.Making making = wrong.subject().making();
        String maker = "initializer";
        String arguments = "";
        if (making != null) {
            MethodBody code = making.constructor();
            maker = code.isInitializer() ? "constructor" : code.name();
            arguments = String.join(", ", WordText.HEX.arguments(code, call.arguments()));
            if (code.is(Opcodes.ACC_PRIVATE) && !making.inputs().isEmpty()) {
                throw new Inconclusive(claim.method.name + " fails if the private constructor is given " + arguments
                        + ", and its callers are not followed");
            }
        }
        String given = arguments.isEmpty() ? "" : ", given " + arguments;
        String account = "Confirmed: the real " + maker + " left " + show(first) + given + ".";
        return Obligations.refuted(claim.method.name, "the first word breaks " + claim.method.name + ".", account);
    }

    /** Shows that each write by a method keeps the spec. */
    public Obligations proveStep(String name, MethodBody entry) {
        Obligations all = followed(name, pathsOf(entry), path -> premise(entry, path));
        MethodBody guarantee = guaranteeOf(entry);
        if (guarantee != null) {
            solver.requireSatisfiable(name, possible(word.seenBy(0)).and(holds(guarantee, word.seenBy(0))));
            Site reference = scan.whereHandedOn(entry).orElse(null);
            if (reference != null) {
                all = all.and(Obligations.undecided("a reference to " + entry.name() + " is handed on at "
                        + reference.where() + ", and whoever calls it may not guarantee " + guarantee.method.name));
            }
        }
        for (MethodBody claim :
                Stream.concat(spec.rules().stream(), spec.invariants().stream()).toList()) {
            all = all.and(Obligations.attempt(() -> proveWrites(name + "." + claim.method.name, entry, claim)));
        }
        return all;
    }

    private Obligations followed(String name, List<SymbolicPath> ways, Function<SymbolicPath, Formula> premise) {
        return solver.ruleOut(name, ways.stream().filter(path -> path.ending() == Ending.UNFOLLOWED), premise);
    }

    /** Each write of a method. Paths that differ only after a write share it. */
    private List<Write> writesOf(MethodBody entry) {
        Set<List<Object>> seen = new HashSet<>();
        return pathsOf(entry).stream()
                .flatMap(path -> IntStream.range(0, path.accesses().size())
                        .mapToObj(position -> new Write(entry, path, position)))
                .filter(write -> write.access().writes())
                .sorted(Comparator.comparingInt(Write::rank))
                .filter(write ->
                        seen.add(List.of(write.upToHere(), write.path.marks().contains(Mark.CALLS_BACK))))
                .toList();
    }

    private Obligations proveWrites(String name, MethodBody entry, MethodBody claim) {
        Map<Integer, List<Case<Write>>> ranked = new TreeMap<>();
        for (Write write : writesOf(entry)) {
            Formula premise = premise(write);
            Term after = write.access().after();
            Formula goal = claim.parameters().size() == 1
                    ? holds(claim, after)
                    : holds(claim, write.access().seen(), after);
            ranked.computeIfAbsent(write.rank(), unused -> new ArrayList<>()).add(new Case<>(write, premise, goal));
        }
        Obligations all = Obligations.proved(ranked.isEmpty() ? 0 : 1);
        for (var rank : ranked.entrySet()) {
            List<Case<Write>> open = rank.getValue();
            for (int tries = 0; tries < MAX_TRIES && all.refuted().isEmpty(); tries++) {
                Example<Write> example = solver.search(name + "." + rank.getKey(), open);
                if (example == null) {
                    break;
                }
                all = all.and(Obligations.attempt(() -> confirm(name, entry, claim, example)));
                open.remove(example.of());
            }
        }
        return all;
    }

    private Obligations confirm(String name, MethodBody entry, MethodBody claim, Example<Write> found) {
        Write write = found.subject();
        SymbolicPath path = write.path;
        int position = write.position;
        String breaks = "a write by " + entry.name() + " can break " + claim.method.name;
        if (!scan.isOffered(entry)) {
            throw new Inconclusive(
                    breaks + " at " + write.access().site().where()
                            + ", if it may run at any time and on any values; who calls a lambda or another class is not followed");
        }
        Example<Write> example = found;
        MethodBody guarantee = guaranteeOf(entry);
        if (guarantee != null && path.marks().contains(Mark.CALLS_BACK)) {
            // The call need not write, so only a fault that keeps to the premise is sure.
            Formula kept = premise(guarantee, write.access().condition(), write.upToHere());
            example = solver.search(
                    name + ".kept", List.of(new Case<>(write, kept, found.of().goal())));
            if (example == null) {
                throw new Inconclusive(
                        breaks + ", if a call that is not followed writes first, and so ends " + guarantee.method.name);
            }
        }
        boolean locks = path.marks().contains(Mark.LOCKS);
        if (locks || path.accesses().stream().anyMatch(access -> access.sight() == Sight.FOREIGN)) {
            // What other threads can do here is not known, so only a fault that needs none of them is sure.
            Formula alone = Formula.all(IntStream.range(0, position)
                    .mapToObj(at -> path.accesses().get(at).after().equalTo(word.seenBy(at + 1)))
                    .toList());
            Case<Write> broken = new Case<>(
                    write, example.of().premise().and(alone), found.of().goal());
            example = solver.search(name + ".alone", List.of(broken));
        }
        if (example == null) {
            throw new Inconclusive(breaks
                    + (locks
                            ? ", unless its lock keeps other writers out, and locks are not followed"
                            : " in a race on the word of another object, which cannot be confirmed"));
        }
        for (StandIn objects : StandIn.values()) {
            Rerun rerun = new Rerun(this, entry, path, position + 1, example, objects);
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
        return Formula.any(scan.entries().stream()
                .flatMap(entry -> writesOf(entry).stream())
                .filter(write -> where.test(write.access().site()))
                .map(this::premise)
                .toList());
    }

    /** The entries that may write. */
    public List<MethodBody> writers() {
        return scan.entries();
    }
}
