package org.poolproof.lincheck;

import static org.poolproof.checks.result.Invariant.CLOSED_AFTER_SHUTDOWN;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.lincheck.Situation.INTERRUPTED;
import static org.poolproof.lincheck.Situation.RAN;
import static org.poolproof.lincheck.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.Situation.REJECTED;
import static org.poolproof.lincheck.Situation.SLEPT;
import static org.poolproof.lincheck.Situation.THREW;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/** The races that need nothing but {@link ExecutorService}, or nothing but {@link Executor}, and so run on any pool. */
final class AnyPoolRaces {
    private final PoolSource source;

    private AnyPoolRaces(PoolSource source) {
        this.source = source;
    }

    static List<Race> on(PoolSource source) {
        AnyPoolRaces on = new AnyPoolRaces(source);
        List<Race> races = source.isService() ? on.all() : on.withoutShutdown();
        return source.isForeign() ? races.stream().map(Race::onForeignPool).toList() : races;
    }

    private List<Race> all() {
        return List.of(
                Race.onPool("pool-first-worker-against-shutdown", 60, this::firstWorkerAgainstShutdown)
                        .checking(NEVER_STRANDED)
                        .needing(RAN, REJECTED),
                Race.onPool("pool-execute-against-shutdown", 50, this::executeAgainstShutdown)
                        .checking(NEVER_STRANDED, CLOSED_AFTER_SHUTDOWN, INTERRUPTS_RIGHT)
                        .needing(RAN_AFTER_SHUTDOWN, REJECTED),
                Race.onPool("pool-execute-against-stop", 50, this::executeAgainstStop)
                        .checking(CLOSED_AFTER_SHUTDOWN, INTERRUPTS_RIGHT)
                        .needing(INTERRUPTED, REJECTED),
                Race.onPool("pool-shutdown-against-stop", 50, this::shutdownAgainstStop)
                        .checking(INTERRUPTS_RIGHT)
                        .needing(INTERRUPTED),
                Race.onPool("pool-next-task-against-shutdown", 50, this::nextTaskAgainstShutdown)
                        .checking(INTERRUPTS_RIGHT, NEVER_STRANDED)
                        .needing(RAN_AFTER_SHUTDOWN),
                Race.onPool("pool-throwing-task-against-shutdown", 50, this::throwingTaskAgainstShutdown)
                        .checking(NEVER_STRANDED)
                        .needing(THREW),
                Race.onPool("pool-waiters-against-termination", 50, this::waitersAgainstTermination)
                        .needing(RAN, SLEPT));
    }

    /** The JDK's pool drops a worker that is still being made at shutdown, though a task was queued behind it. */
    private void firstWorkerAgainstShutdown(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 1, 2);
        stage.race(() -> stage.execute(pool, "A"), () -> {
            stage.execute(pool, "B");
            stage.shutdown(pool);
        });
        stage.finish(pool);
    }

    private void executeAgainstShutdown(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 2, 1);
        stage.execute(pool, "A");
        stage.race(() -> stage.execute(pool, "B"), () -> {
            stage.shutdown(pool);
            stage.execute(pool, "late");
        });
        stage.finish(pool);
    }

    private void executeAgainstStop(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 2, 1);
        stage.execute(pool, "A");
        stage.race(() -> stage.execute(pool, "B"), () -> {
            stage.shutdownNow(pool);
            stage.execute(pool, "late");
        });
        stage.finish(pool);
    }

    /** Task A ends only by an interrupt, so the pool hangs if the graceful shutdown undoes the other. */
    private void shutdownAgainstStop(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 1, 2);
        stage.execute(pool, stage.jobUntil("A", () -> false));
        stage.race(() -> stage.shutdown(pool), () -> stage.shutdownNow(pool));
        stage.finish(pool);
    }

    /**
     * The interrupt that wakes an idle worker must not land in the task that it has just taken. B lasts until the
     * shutdown begins, so the two overlap without a preemption, however many steps the pool takes around a task.
     */
    private void nextTaskAgainstShutdown(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 1, 2);
        Gate submitted = new Gate();
        Gate closing = new Gate();
        stage.execute(pool, "A");
        // A pool may run B before its submission returns, and then no shutdown can come.
        stage.execute(pool, stage.jobUntil("B", () -> !submitted.getAsBoolean() || closing.getAsBoolean()));
        submitted.open();
        stage.race(() -> {
            closing.open();
            stage.waits.changed();
            stage.shutdown(pool);
        });
        stage.finish(pool);
    }

    private void throwingTaskAgainstShutdown(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 1, 2);
        stage.execute(pool, stage.throwingJob("A"));
        stage.race(() -> {
            stage.execute(pool, "B");
            stage.shutdown(pool);
        });
        stage.finish(pool);
    }

    private void waitersAgainstTermination(Stage stage) throws Exception {
        ExecutorService pool = source.make(stage, 1, 1, 2);
        stage.execute(pool, "A");
        stage.start(() -> stage.awaitTermination(pool), () -> {
            stage.shutdown(pool);
            stage.awaitTermination(pool);
        });
        stage.awaitRacers(TERMINATES, "a thread waits in awaitTermination for ever");
        stage.finish(pool);
    }

    private List<Race> withoutShutdown() {
        return List.of(
                Race.onExecutor("executor-two-submitters", 200, this::twoSubmitters),
                Race.onExecutor("executor-execute-against-last-task", 200, this::executeAgainstLastTask));
    }

    private void twoSubmitters(Stage stage) throws Exception {
        Executor pool = source.makePlain(stage, 1, 1, 2);
        stage.race(() -> stage.execute(pool, "A"), () -> stage.execute(pool, "B"));
        stage.finishWithoutShutdown(pool);
    }

    /** B may arrive just as the worker has found nothing behind A. */
    private void executeAgainstLastTask(Stage stage) throws Exception {
        Executor pool = source.makePlain(stage, 1, 1, 2);
        stage.race(() -> stage.execute(pool, "A", "B"));
        stage.finishWithoutShutdown(pool);
    }
}
