package org.poolproof.checker.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;

/** Runs layers at their quick depth, and cuts them off when the budget of the whole run is spent. */
final class Runner {
    static final String BUDGET_SPENT = "the budget was spent; give a larger --budget, or split the run with --shard";

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

    private final Function<CheckSelection, Engine> engines;
    private final Deadline deadline;

    Runner(Function<CheckSelection, Engine> engines, @Nullable Duration budget) {
        this.engines = engines;
        deadline = Deadline.after(budget);
    }

    boolean isSpent() {
        return deadline.hasPassed();
    }

    /** The results, of which there is at least one. Only the prover is quick enough to go on past a violation. */
    List<Check> run(CheckSelection checks, List<Path> classPath, Path workDir) throws InterruptedException {
        Layer layer = checks.layer();
        if (isSpent()) {
            return inconclusive(layer, BUDGET_SPENT);
        }
        RunOptions options = new RunOptions(
                classPath, null, checks.only(), Shard.WHOLE, layer != Layer.PROVE, folder(workDir, layer));
        FutureTask<Collector> task = new FutureTask<>(() -> Collector.run(layer, engines.apply(checks), options));
        Thread thread = new Thread(task, "poolproof-" + layer.label());
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(Math.min(deadline.left().toNanos(), checks.limit().toNanos()), TimeUnit.NANOSECONDS)
                    .checks();
        } catch (TimeoutException e) {
            return inconclusive(
                    layer,
                    isSpent() ? BUDGET_SPENT : "it ran for " + checks.limit().toSeconds() + " s");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UsageException usage) {
                throw usage;
            }
            return inconclusive(layer, "the engine failed: " + e.getCause());
        } finally {
            task.cancel(true);
            thread.join(TIME_TO_STOP.toMillis());
        }
    }

    private List<Check> inconclusive(Layer layer, String reason) {
        return List.of(deadline.explain(
                Check.of(layer, "(whole layer)", List.of(), List.of()).inconclusive(reason)));
    }

    private static Path folder(Path workDir, Layer layer) {
        try {
            return Files.createTempDirectory(workDir, layer.label() + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
