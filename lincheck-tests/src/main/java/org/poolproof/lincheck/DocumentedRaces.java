package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.lincheck.Mishap.RETURNS_NULL;
import static org.poolproof.lincheck.Situation.CANCELLED;
import static org.poolproof.lincheck.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.Situation.GREW;
import static org.poolproof.lincheck.Situation.HANDED_BACK;
import static org.poolproof.lincheck.Situation.INTERRUPTED;
import static org.poolproof.lincheck.Situation.RAN;
import static org.poolproof.lincheck.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.Situation.REJECTED;
import static org.poolproof.lincheck.Situation.REMOVED;
import static org.poolproof.lincheck.Situation.TIMED_OUT;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;

/**
 * Promises of our pool that no invariant covers. The director makes the calls, one after another, and Lincheck varies
 * what the workers do meanwhile.
 */
final class DocumentedRaces {
    private DocumentedRaces() {}

    static List<Race> all() {
        return List.of(
                documented("pool-counts-are-exact-at-rest", DocumentedRaces::countsAreExactAtRest)
                        .needing(GREW, REJECTED, TIMED_OUT),
                documented("pool-prestart", DocumentedRaces::prestart).needing(RAN),
                documented("pool-idle-workers-leave-at-shutdown", DocumentedRaces::idleWorkersLeaveAtShutdown)
                        .checking(INTERRUPTS_RIGHT)
                        .needing(RAN_AFTER_SHUTDOWN),
                documented("pool-stop-hands-back-in-order", DocumentedRaces::stopHandsBackInOrder)
                        .checking(INTERRUPTS_RIGHT)
                        .needing(HANDED_BACK, INTERRUPTED),
                documented("pool-resize-starts-workers-for-the-queue", DocumentedRaces::resizeStartsWorkers)
                        .needing(GREW),
                documented("pool-tighter-limits-wake-sleepers", DocumentedRaces::tighterLimitsWakeSleepers)
                        .checking(WITHIN_BOUND, KEEPS_CORE)
                        .needing(TIMED_OUT),
                documented("pool-same-limits-disturb-nobody", DocumentedRaces::sameLimitsDisturbNobody)
                        .needing(FACTORY_FAILED),
                documented("pool-remove-after-shutdown-terminates", DocumentedRaces::removeTerminates)
                        .needing(REMOVED),
                documented("pool-purge-after-shutdown-terminates", DocumentedRaces::purgeTerminates)
                        .needing(CANCELLED));
    }

    private static Race documented(String name, Race.Script script) {
        return Race.onPool(name, 8, script).checking(AS_DOCUMENTED);
    }

    private static void countsAreExactAtRest(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(2, 3, stage.queue(1), ModelQueue.BRIEF);
        stage.execute(pool, "A");
        requireCounts(stage, pool, new Counts(1, 1, 0, 0, 1));

        // Below the core size a task gets a new worker, though one is idle. Then one waits, one grows, one is refused.
        Gate gate = new Gate();
        stage.execute(pool, stage.jobUntil("B", gate));
        requireCounts(stage, pool, new Counts(2, 2, 1, 0, 1));
        stage.execute(pool, stage.jobUntil("C", gate));
        requireCounts(stage, pool, new Counts(2, 2, 2, 0, 1));
        stage.execute(pool, "D");
        requireCounts(stage, pool, new Counts(2, 2, 2, 1, 1));
        stage.execute(pool, stage.jobUntil("E", gate));
        stage.requireThrows(RejectedExecutionException.class, pool, "F", "a submission to a full pool");
        requireCounts(stage, pool, new Counts(3, 3, 3, 1, 1));
        stage.noteGrowth(pool, 2);

        gate.open();
        requireCounts(stage, pool, new Counts(2, 3, 0, 0, 5));
        stage.finish(pool);
        requireCounts(stage, pool, new Counts(0, 3, 0, 0, 5));
    }

    private record Counts(int size, int largest, int active, int queued, long completed) {}

    private static void requireCounts(Stage stage, ThreadPoolExecutor pool, Counts expected) {
        stage.requireWorkers(pool, expected.size(), AS_DOCUMENTED);
        Counts actual = new Counts(
                pool.getPoolSize(),
                pool.getLargestPoolSize(),
                pool.getActiveCount(),
                pool.getQueue().size(),
                pool.getCompletedTaskCount());
        stage.ledger.requireEqual(expected, actual, AS_DOCUMENTED, "the pool at rest");
    }

    private static void prestart(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(3, 4, 1);
        stage.ledger.requireEqual(true, pool.prestartCoreThread(), AS_DOCUMENTED, "the first prestart");
        stage.ledger.requireEqual(2, pool.prestartAllCoreThreads(), AS_DOCUMENTED, "the number prestarted");
        stage.ledger.requireEqual(false, pool.prestartCoreThread(), AS_DOCUMENTED, "a prestart at the core size");
        stage.ledger.requireEqual(0, pool.getActiveCount(), AS_DOCUMENTED, "the active count before any task");
        requireCounts(stage, pool, new Counts(3, 3, 0, 0, 0));

        Gate gate = new Gate();
        stage.execute(pool, stage.jobUntil("A", gate));
        stage.shutdown(pool);
        stage.requireWorkers(pool, 1, AS_DOCUMENTED);
        stage.ledger.requireEqual(false, pool.prestartCoreThread(), AS_DOCUMENTED, "a prestart with nothing to do");
        gate.open();
        stage.finish(pool);
    }

    private static void idleWorkersLeaveAtShutdown(Stage stage) throws InterruptedException {
        ThreadPoolExecutor pool = stage.pool(3, 3, 1);
        Gate gate = new Gate();
        stage.execute(pool, stage.jobUntil("A", gate));
        pool.prestartAllCoreThreads();
        stage.awaitRest();
        requireNotTerminated(stage, pool);
        stage.shutdown(pool);
        stage.requireWorkers(pool, 1, AS_DOCUMENTED);
        requireNotTerminated(stage, pool);
        stage.ledger.requireEqual(true, pool.isTerminating(), AS_DOCUMENTED, "isTerminating while a task runs");
        gate.open();
        stage.finish(pool);
        stage.ledger.requireEqual(
                true, pool.awaitTermination(0, TimeUnit.SECONDS), AS_DOCUMENTED, "awaitTermination(0) at the end");
    }

    private static void requireNotTerminated(Stage stage, ThreadPoolExecutor pool) throws InterruptedException {
        stage.ledger.expect(AS_DOCUMENTED, "awaitTermination(0) waits");
        stage.ledger.requireEqual(
                false, pool.awaitTermination(0, TimeUnit.SECONDS), AS_DOCUMENTED, "awaitTermination while a task runs");
    }

    private static void stopHandsBackInOrder(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(1, 1, 2);
        stage.execute(pool, stage.jobUntil("A", () -> false));
        List<Job> queued = List.of(stage.job("B"), stage.job("C"));
        queued.forEach(job -> stage.execute(pool, job));
        stage.awaitRest();
        stage.ledger.requireEqual(queued, stage.shutdownNow(pool), AS_DOCUMENTED, "what shutdownNow returns");
        stage.finish(pool);
    }

    private static void resizeStartsWorkers(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(1, 5, 3);
        Gate gate = new Gate();
        for (String name : List.of("A", "B", "C", "D")) {
            stage.execute(pool, stage.jobUntil(name, gate));
        }
        pool.setCorePoolSize(2);
        requireCounts(stage, pool, new Counts(2, 2, 2, 2, 0));
        // Two tasks are waiting, so the third new place stays empty.
        pool.setCorePoolSize(5);
        requireCounts(stage, pool, new Counts(4, 4, 4, 0, 0));
        stage.noteGrowth(pool, 1);
        gate.open();
        stage.finish(pool);
    }

    /** Each of the four changes alone must reach workers that are already asleep. */
    private static void tighterLimitsWakeSleepers(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(5, 5, 1);
        pool.prestartAllCoreThreads();
        pool.setCorePoolSize(2);
        stage.requireWorkers(pool, 5, AS_DOCUMENTED);
        pool.setMaximumPoolSize(3);
        stage.requireWorkers(pool, 3, WITHIN_BOUND);
        pool.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
        stage.requireWorkers(pool, 2, AS_DOCUMENTED);
        pool.setCorePoolSize(1);
        stage.requireWorkers(pool, 1, AS_DOCUMENTED);
        pool.allowCoreThreadTimeOut(true);
        stage.requireWorkers(pool, 0, AS_DOCUMENTED);
        // A later change keeps the earlier ones.
        pool.setMaximumPoolSize(2);
        stage.execute(pool, "A");
        stage.requireWorkers(pool, 0, AS_DOCUMENTED);
        stage.finish(pool);
        stage.ledger.requireEqual(5, pool.getLargestPoolSize(), AS_DOCUMENTED, "the largest size");
    }

    /** A wake-up restarts a worker's keep-alive time, so a caller that keeps setting the sizes would keep it for ever. */
    private static void sameLimitsDisturbNobody(Stage stage) {
        ModelQueue queue = stage.queue(1);
        ThreadPoolExecutor pool = stage.pool(2, 3, queue, ModelQueue.LONG);
        pool.prestartCoreThread();
        stage.awaitRest();
        pool.resize(2, 3);
        stage.awaitRest();
        stage.ledger.requireEqual(1, queue.sleeps(), AS_DOCUMENTED, "how often the idle worker went to sleep");

        // Two tasks get no thread of their own, so that one waits in a pool below its core size.
        Gate gate = new Gate();
        for (String name : List.of("A", "B")) {
            stage.roll.plan(RETURNS_NULL);
            stage.execute(pool, stage.jobUntil(name, gate));
            stage.awaitRest();
        }
        pool.resize(2, 3);
        requireCounts(stage, pool, new Counts(1, 1, 1, 1, 0));
        gate.open();
        stage.finish(pool);
    }

    private static void removeTerminates(Stage stage) {
        Job job = stage.job("A");
        ThreadPoolExecutor pool = shutDownWithNoWorkerFor(stage, job);
        stage.ledger.requireEqual(false, pool.remove(stage.job("B")), AS_DOCUMENTED, "the removal of a stranger");
        stage.ledger.requireEqual(true, stage.remove(pool, job), AS_DOCUMENTED, "the removal of a queued task");
        stage.finish(pool);
    }

    private static void purgeTerminates(Stage stage) {
        FutureTask<Boolean> future = new FutureTask<>(stage.job("A"), true);
        ThreadPoolExecutor pool = shutDownWithNoWorkerFor(stage, future);
        if (future.cancel(false)) {
            stage.ledger.reached(CANCELLED);
        }
        pool.purge();
        stage.finish(pool);
    }

    /** With no worker to come by, only the removal itself can terminate the pool. */
    private static ThreadPoolExecutor shutDownWithNoWorkerFor(Stage stage, Runnable task) {
        ThreadPoolExecutor pool = stage.pool(1, 1, 1);
        pool.getQueue().add(task);
        stage.roll.plan(RETURNS_NULL, RETURNS_NULL, RETURNS_NULL);
        stage.shutdown(pool);
        stage.ledger.require(stage.roll.workersMade() == 0, null, "the pool got a worker, which the race rules out");
        stage.ledger.require(!pool.isTerminated(), ONE_FATE, "the pool terminates with a task in its queue");
        return pool;
    }
}
