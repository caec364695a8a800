package org.poolproof.checker.prove;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.prove.Plan.Goal;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.UsageException;

/** The {@code prove} layer: the laws of the word, every write to it, and the invariants that follow by induction. */
public final class ProveEngine implements Engine {
    private final @Nullable Path smtDir;
    private final List<String> lawClasses;

    public ProveEngine() {
        this(null, List.of());
    }

    /**
     * Makes an engine with the layer's own options.
     *
     * @param smtDir where to write each obligation as SMT-LIB; null for nowhere
     * @param lawClasses the binary names of further classes whose static boolean methods are laws
     */
    public ProveEngine(@Nullable Path smtDir, List<String> lawClasses) {
        this.smtDir = smtDir;
        this.lawClasses = lawClasses.stream().map(String::strip).distinct().toList();
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        try (ClassFiles files = new ClassFiles(options.classPath());
                Solver solver = new Solver(smtDir, options.budget())) {
            Program program = new Program(files, options.classPath());
            List<String> types =
                    lawClasses.stream().map(name -> lawClass(program, name)).toList();
            for (Goal goal : options.select(new Plan(program, solver).goals(types), goal -> goal.name)) {
                results.progress(goal.name);
                Check check = check(goal);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                results.add(check);
                if (options.failFast() && check.verdict() == Verdict.VIOLATED) {
                    return;
                }
            }
        }
    }

    private static String lawClass(Program program, String name) {
        String type = name.replace('.', '/');
        try {
            if (program.methods(program.type(type)).stream().noneMatch(LawProof::isLaw)) {
                throw new UsageException(
                        "--laws: " + name + " has no law, which is a static boolean method that is not private");
            }
        } catch (Undecided e) {
            throw new UsageException("--laws: " + e.reason());
        }
        return type;
    }

    private Check check(Goal goal) {
        long start = System.nanoTime();
        Finding finding = goal.finding();
        List<String> repeat = new ArrayList<>(List.of("prove"));
        lawClasses.forEach(name -> repeat.addAll(List.of("--laws", name)));
        repeat.addAll(List.of("--only", goal.name));
        Check.Draft draft = Check.of(Layer.PROVE, goal.name, goal.invariants, repeat)
                .measured((System.nanoTime() - start) / 1e9, finding.obligations())
                .notes(goal.notes);
        if (!finding.refuted().isEmpty()) {
            return draft.violated(
                    List.copyOf(finding.refuted().keySet()),
                    finding.refuted().values().iterator().next());
        }
        String doubt = finding.doubt();
        return doubt == null ? draft.passed() : draft.inconclusive(doubt);
    }
}
