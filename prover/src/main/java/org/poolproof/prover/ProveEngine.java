package org.poolproof.prover;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.run.UserClass;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.modular.ProtocolProof;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.word.LawProof;

/** The {@code prove} layer: the laws of the word, every write to it, and the invariants that follow by induction. */
public final class ProveEngine implements Engine {
    private final @Nullable Path smtDir;
    private final List<String> lawClasses;
    private final @Nullable UserWord word;

    public ProveEngine() {
        this(null, List.of(), null);
    }

    /**
     * Makes an engine with the layer's own options.
     *
     * @param smtDir where to write each obligation as SMT-LIB; null for nowhere
     * @param lawClasses the binary names of further classes whose static boolean methods are laws
     * @param word a user's word, to prove in the place of the pool; null for the pool
     */
    public ProveEngine(@Nullable Path smtDir, List<String> lawClasses, @Nullable UserWord word) {
        this.word = word;
        this.smtDir = smtDir;
        this.lawClasses = lawClasses.stream().map(String::strip).distinct().toList();
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        try (ClassFiles files = new ClassFiles(options.classPath());
                Solver solver = new Solver(smtDir, options.budget())) {
            Codebase program = new Codebase(files, options.classPath());
            List<String> types = lawClasses.stream()
                    .map(name -> lawClass(program, files, name))
                    .toList();
            SymbolicExecutor executor = new SymbolicExecutor(program, () -> solver.timeLeft("the next path"));
            ProofPlan plan = new ProofPlan(program, executor, solver, smtDir);
            List<Goal> goals = word == null
                    ? plan.goals(types)
                    : Stream.concat(
                                    types.stream().flatMap(type -> plan.lawsOf(type).stream()),
                                    word.goals(program, files, executor, solver).stream())
                            .toList();
            for (Goal goal : options.select(goals, goal -> goal.name)) {
                results.progress(goal.name);
                Check check = check(goal);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                results.add(solver.deadline().explain(check));
                if (options.failFast() && check.verdict() == Verdict.VIOLATED) {
                    return;
                }
            }
        }
    }

    /** Whether a check was refuted by a path that no real run has confirmed. */
    public static boolean isRefutedWithoutARun(Check check) {
        Trace trace = check.trace();
        return trace != null && String.valueOf(trace.text()).endsWith(ProtocolProof.NOT_RUN);
    }

    private static String lawClass(Codebase program, ClassFiles files, String name) {
        return read("--laws", name, files, type -> {
            if (program.methods(type).stream().noneMatch(LawProof::isLaw)) {
                throw new UsageException(
                        "--laws: " + name + " has no law, which is a static boolean method that is not private");
            }
            return type;
        });
    }

    /** Reads the class that an option names, by its internal name. What cannot be read is the user's to put right. */
    static <T> T read(String option, String name, ClassFiles files, Function<String, T> reader) {
        try {
            return reader.apply(UserClass.find(option, name, files).internalName());
        } catch (Inconclusive e) {
            throw new UsageException(option + ": " + e.reason());
        }
    }

    private Check check(Goal goal) {
        long start = System.nanoTime();
        Obligations obligations = goal.obligations();
        List<String> repeat = new ArrayList<>(List.of("prove"));
        lawClasses.forEach(name -> repeat.addAll(List.of("--laws", name)));
        if (word != null) {
            repeat.addAll(word.options());
        }
        repeat.addAll(List.of("--only", goal.name));
        Check.Draft draft = Check.of(Layer.PROVE, goal.name, goal.invariants, repeat)
                .measured((System.nanoTime() - start) / 1e9, obligations.count())
                .notes(goal.notes);
        if (!obligations.refuted().isEmpty()) {
            return draft.violated(
                    List.copyOf(obligations.refuted().keySet()),
                    obligations.refuted().values().iterator().next());
        }
        String doubt = obligations.doubt();
        return doubt == null ? draft.passed() : draft.inconclusive(doubt);
    }
}
