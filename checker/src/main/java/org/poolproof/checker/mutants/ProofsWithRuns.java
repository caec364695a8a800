package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.ProveEngine;

/** {@code prove}: the proofs, perhaps with a fault planted. A refutation that was not run is put to the explorer. */
public final class ProofsWithRuns implements Engine {
    private final ProveEngine prover;
    private final @Nullable String mutant;

    public ProofsWithRuns(ProveEngine prover, @Nullable String mutant) {
        this.prover = prover;
        this.mutant = mutant;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        RunOptions proving = options;
        if (mutant != null) {
            Mutant fault = Mutants.find(mutant, options.classPath());
            results.note("Planted " + fault.name() + ": " + fault.sentence());
            MutatedClasses planted = fault.plant(options.classPath(), options.workDir());
            if (!planted.changesCore()) {
                throw new UsageException(
                        "--mutant: " + fault.name() + " is outside core, which is all that the prover reads");
            }
            proving = new RunOptions(
                    planted.classPath(),
                    options.budget(),
                    options.only(),
                    options.shard(),
                    options.failFast(),
                    planted.workDir());
        }
        List<Check> paths = new ArrayList<>();
        prover.run(proving, new Results() {
            @Override
            public void add(Check check) {
                if (ProveEngine.isRefutedWithoutARun(check)) {
                    paths.add(check);
                } else {
                    results.add(check);
                }
            }

            @Override
            public void progress(String status) {
                results.progress(status);
            }
        });
        if (!paths.isEmpty()) {
            results.progress("asking the explorer for a run");
            List<Check> explored = explore(options);
            paths.forEach(check -> results.add(withRun(check, explored)));
        }
    }

    private List<Check> explore(RunOptions options) throws InterruptedException {
        Engine explorer = mutant == null
                ? new ExploreEngine(ExploreOptions.DEFAULT)
                : new MutantExplorer(mutant, ExploreOptions.DEFAULT);
        return Collector.run(
                        Layer.EXPLORE,
                        explorer,
                        new RunOptions(
                                options.classPath(), options.budget(), List.of(), Shard.WHOLE, true, options.workDir()))
                .checks();
    }

    private static Check withRun(Check check, List<Check> explored) {
        Trace path = Objects.requireNonNull(check.trace());
        Trace both = new Trace(
                path.summary(),
                List.of(),
                path.text()
                        + "\nThe explorer found no run: it may need more threads than a scenario has, or the proof may be too coarse for this code.");
        for (Check run : explored) {
            Trace found = run.trace();
            if (found != null) {
                both = new Trace(
                        path.summary(),
                        found.steps(),
                        path.text() + "\nThe numbered steps are a run that the explorer found in '" + run.name()
                                + "', which violates " + String.join(", ", run.violated()) + ": " + found.summary());
            }
        }
        return Check.of(check.layer(), check.name(), check.invariants(), check.repeat())
                .measured(check.seconds(), check.count())
                .notes(check.notes())
                .violated(check.violated(), both);
    }
}
