package org.poolproof.lincheck;

import static org.poolproof.checks.result.Invariant.CLOSED_AFTER_SHUTDOWN;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.lincheck.harness.Situation.INTERRUPTED;
import static org.poolproof.lincheck.harness.Situation.RAN;
import static org.poolproof.lincheck.harness.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.harness.Situation.REJECTED;
import static org.poolproof.lincheck.harness.Situation.SLEPT;
import static org.poolproof.lincheck.harness.Situation.THREW;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.harness.Flag;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.PoolSource;
import org.poolproof.lincheck.harness.Race;

/** The races that need nothing but {@link ExecutorService}, or nothing but {@link Executor}, and so run on any pool. */
final class AnyPoolRaces {
    private final PoolSource source;

    private AnyPoolRaces(PoolSource source) {
        this.source = source;
    }

    static List<Race> on(PoolSpec pool) {
        AnyPoolRaces on = new AnyPoolRaces(new PoolSource(pool));
        List<Race> races = pool.isService() ? on.all() : on.withoutShutdown();
        return pool.isUsers() ? races.stream().map(Race::onForeignPool).toList() : races;
    }

    private List<Race> all() {
        return List.of(
                Race.onPool("pool-first-worker-against-shutdown", 60, this::firstWorkerAgainstShutdown)
                        .checking(NEVER_STRANDED)
                        .needing(RAN, REJECTED),
                Race.onPool("pool-execute-against-shutdown", 50, harness -> executeAgainst(harness, harness::shutdown))
                        .checking(NEVER_STRANDED, CLOSED_AFTER_SHUTDOWN, INTERRUPTS_RIGHT)
                        .needing(RAN_AFTER_SHUTDOWN, REJECTED),
                Race.onPool("pool-execute-against-stop", 50, harness -> executeAgainst(harness, harness::shutdownNow))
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
    private void firstWorkerAgainstShutdown(Harness harness) throws Exception {
        ExecutorService pool = source.make(harness, 1, 1, 2);
        harness.race(() -> harness.execute(pool, "A"), () -> {
            harness.execute(pool, "B");
            harness.shutdown(pool);
        });
    }

    private void executeAgainst(Harness harness, Consumer<ExecutorService> shutdown) throws Exception {
        ExecutorService pool = source.make(harness, 1, 2, 1);
        harness.execute(pool, "A");
        harness.race(() -> harness.execute(pool, "B"), () -> {
            shutdown.accept(pool);
            harness.execute(pool, "late");
        });
    }

    /** Task A ends only by an interrupt, so the pool hangs if the graceful shutdown undoes the other. */
    private void shutdownAgainstStop(Harness harness) throws Exception {
        ExecutorService pool = source.make(harness, 1, 1, 2);
        Thread submitter = Thread.currentThread();
        // A pool that runs A in its submission would get no shutdown.
        harness.execute(
                pool, harness.taskUntil("A", () -> Thread.currentThread().equals(submitter)));
        harness.race(() -> harness.shutdown(pool), () -> harness.shutdownNow(pool));
    }

    /**
     * The interrupt that wakes an idle worker must not land in the task that it has just taken. B lasts until the
     * shutdown begins, so the two overlap without a preemption, however many steps the pool takes around a task.
     */
    private void nextTaskAgainstShutdown(Harness harness) throws Exception {
        ExecutorService pool = source.make(harness, 1, 1, 2);
        Flag submitted = new Flag();
        Flag closing = new Flag();
        harness.execute(pool, "A");
        // A pool may run B before its submission returns, and then no shutdown can come.
        harness.execute(pool, harness.taskUntil("B", () -> !submitted.getAsBoolean() || closing.getAsBoolean()));
        submitted.set();
        harness.race(() -> {
            closing.set();
            harness.waiting.changed();
            harness.shutdown(pool);
        });
    }

    private void throwingTaskAgainstShutdown(Harness harness) throws Exception {
        ExecutorService pool = source.make(harness, 1, 1, 2);
        harness.execute(pool, harness.throwingTask("A"));
        harness.race(() -> {
            harness.execute(pool, "B");
            harness.shutdown(pool);
        });
    }

    private void waitersAgainstTermination(Harness harness) throws Exception {
        ExecutorService pool = source.make(harness, 1, 1, 2);
        harness.execute(pool, "A");
        harness.start(() -> harness.awaitTermination(pool), () -> {
            harness.shutdown(pool);
            harness.awaitTermination(pool);
        });
        harness.awaitRacers(TERMINATES, "a thread waits in awaitTermination for ever");
    }

    private List<Race> withoutShutdown() {
        return List.of(
                Race.onExecutor("executor-two-submitters", 200, this::twoSubmitters),
                Race.onExecutor("executor-execute-against-last-task", 200, this::executeAgainstLastTask));
    }

    private void twoSubmitters(Harness harness) throws Exception {
        Executor pool = source.makePlain(harness, 1, 1, 2);
        harness.race(() -> harness.execute(pool, "A"), () -> harness.execute(pool, "B"));
        harness.finishWithoutShutdown(pool);
    }

    /** B may arrive just as the worker has found nothing behind A. */
    private void executeAgainstLastTask(Harness harness) throws Exception {
        Executor pool = source.makePlain(harness, 1, 1, 2);
        harness.race(() -> harness.execute(pool, "A", "B"));
        harness.finishWithoutShutdown(pool);
    }
}
