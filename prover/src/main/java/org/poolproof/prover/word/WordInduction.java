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
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.smt.Solver.Case;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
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

    final WordScan scan;
    final Codebase program;
    final WordField word;

    private final SymbolicExecutor executor;
    final Solver solver;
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
        if (!word.premised().isEmpty()) {
            scan.findCallbacks();
        }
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

    private Formula premise(WordWrite write) {
        return premise(guaranteeOn(write.entry(), write.path()), write.access().condition(), write.upToHere());
    }

    Formula premise(@Nullable MethodBody given, Formula condition, List<Access> accesses) {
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
        return path.callsBack() ? null : guaranteeOf(entry);
    }

    @Nullable
    MethodBody guaranteeOf(MethodBody entry) {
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
        return wrong == null ? Obligations.proved(1) : new Refuter(this, name, claim).ofFirstWord(wrong);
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
    private List<WordWrite> writesOf(MethodBody entry) {
        Set<List<Object>> seen = new HashSet<>();
        return pathsOf(entry).stream()
                .flatMap(path -> IntStream.range(0, path.accesses().size())
                        .mapToObj(position -> new WordWrite(entry, path, position)))
                .filter(write -> write.access().writes())
                .sorted(Comparator.comparingInt(WordWrite::rank))
                .filter(write -> seen.add(List.of(write.upToHere(), write.path().callsBack())))
                .toList();
    }

    private Obligations proveWrites(String name, MethodBody entry, MethodBody claim) {
        Map<Integer, List<Case<WordWrite>>> ranked = new TreeMap<>();
        for (WordWrite write : writesOf(entry)) {
            Formula premise = premise(write);
            Term after = write.access().after();
            Formula goal = claim.parameters().size() == 1
                    ? holds(claim, after)
                    : holds(claim, write.access().seen(), after);
            ranked.computeIfAbsent(write.rank(), unused -> new ArrayList<>()).add(new Case<>(write, premise, goal));
        }
        Obligations all = Obligations.proved(ranked.isEmpty() ? 0 : 1);
        for (var rank : ranked.entrySet()) {
            List<Case<WordWrite>> open = rank.getValue();
            for (int tries = 0; tries < MAX_TRIES && all.refuted().isEmpty(); tries++) {
                Example<WordWrite> example = solver.search(name + "." + rank.getKey(), open);
                if (example == null) {
                    break;
                }
                all = all.and(Obligations.attempt(() -> new Refuter(this, name, claim).ofWrite(example)));
                open.remove(example.of());
            }
        }
        return all;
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
