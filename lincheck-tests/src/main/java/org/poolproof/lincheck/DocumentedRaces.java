package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.lincheck.harness.FactoryFailure.RETURNS_NULL;
import static org.poolproof.lincheck.harness.Situation.CANCELLED;
import static org.poolproof.lincheck.harness.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.harness.Situation.GREW;
import static org.poolproof.lincheck.harness.Situation.HANDED_BACK;
import static org.poolproof.lincheck.harness.Situation.INTERRUPTED;
import static org.poolproof.lincheck.harness.Situation.RAN;
import static org.poolproof.lincheck.harness.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.harness.Situation.REJECTED;
import static org.poolproof.lincheck.harness.Situation.REMOVED;
import static org.poolproof.lincheck.harness.Situation.TIMED_OUT;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.ModelQueue;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;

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

    private static void countsAreExactAtRest(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(2, 3, harness.queue(1), ModelQueue.BRIEF);
        harness.execute(pool, "A");
        requireCounts(harness, pool, new Counts(1, 1, 0, 0, 1));

        // Below the core size a task gets a new worker, though one is idle. Then one waits, one grows, one is refused.
        harness.executeHeld(pool, "B");
        requireCounts(harness, pool, new Counts(2, 2, 1, 0, 1));
        harness.executeHeld(pool, "C");
        requireCounts(harness, pool, new Counts(2, 2, 2, 0, 1));
        harness.execute(pool, "D");
        requireCounts(harness, pool, new Counts(2, 2, 2, 1, 1));
        harness.executeHeld(pool, "E");
        harness.requireThrows(RejectedExecutionException.class, pool, "F", "a submission to a full pool");
        requireCounts(harness, pool, new Counts(3, 3, 3, 1, 1));
        harness.noteGrowth(pool, 2);

        harness.release();
        requireCounts(harness, pool, new Counts(2, 3, 0, 0, 5));
        harness.finish(pool);
        requireCounts(harness, pool, new Counts(0, 3, 0, 0, 5));
    }

    private record Counts(int size, int largest, int active, int queued, long completed) {}

    private static void requireCounts(Harness harness, ThreadPoolExecutor pool, Counts expected) {
        harness.requireWorkers(pool, expected.size(), AS_DOCUMENTED);
        Counts actual = new Counts(
                pool.getPoolSize(),
                pool.getLargestPoolSize(),
                pool.getActiveCount(),
                pool.getQueue().size(),
                pool.getCompletedTaskCount());
        harness.ledger.requireEqual(expected, actual, AS_DOCUMENTED, "the pool at rest");
    }

    private static void prestart(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(3, 4, 1);
        harness.ledger.requireEqual(true, pool.prestartCoreThread(), AS_DOCUMENTED, "the first prestart");
        harness.ledger.requireEqual(2, pool.prestartAllCoreThreads(), AS_DOCUMENTED, "the number prestarted");
        harness.ledger.requireEqual(false, pool.prestartCoreThread(), AS_DOCUMENTED, "a prestart at the core size");
        harness.ledger.requireEqual(0, pool.getActiveCount(), AS_DOCUMENTED, "the active count before any task");
        requireCounts(harness, pool, new Counts(3, 3, 0, 0, 0));

        harness.executeHeld(pool, "A");
        harness.shutdown(pool);
        harness.requireWorkers(pool, 1, AS_DOCUMENTED);
        harness.ledger.requireEqual(false, pool.prestartCoreThread(), AS_DOCUMENTED, "a prestart with nothing to do");
    }

    private static void idleWorkersLeaveAtShutdown(Harness harness) throws InterruptedException {
        ThreadPoolExecutor pool = harness.pool(3, 3, 1);
        harness.executeHeld(pool, "A");
        pool.prestartAllCoreThreads();
        harness.awaitRest();
        requireNotTerminated(harness, pool);
        harness.shutdown(pool);
        harness.requireWorkers(pool, 1, AS_DOCUMENTED);
        requireNotTerminated(harness, pool);
        harness.ledger.requireEqual(true, pool.isTerminating(), AS_DOCUMENTED, "isTerminating while a task runs");
        harness.finish(pool);
        harness.ledger.requireEqual(
                true, pool.awaitTermination(0, TimeUnit.SECONDS), AS_DOCUMENTED, "awaitTermination(0) at the end");
    }

    private static void requireNotTerminated(Harness harness, ThreadPoolExecutor pool) throws InterruptedException {
        harness.ledger.expect(AS_DOCUMENTED, "awaitTermination(0) waits");
        harness.ledger.requireEqual(
                false, pool.awaitTermination(0, TimeUnit.SECONDS), AS_DOCUMENTED, "awaitTermination while a task runs");
    }

    private static void stopHandsBackInOrder(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 2);
        harness.execute(pool, harness.taskUntil("A", () -> false));
        List<ScriptedTask> queued = List.of(harness.task("B"), harness.task("C"));
        queued.forEach(task -> harness.execute(pool, task));
        harness.awaitRest();
        harness.ledger.requireEqual(queued, harness.shutdownNow(pool), AS_DOCUMENTED, "what shutdownNow returns");
    }

    private static void resizeStartsWorkers(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 5, 3);
        harness.executeHeld(pool, "A", "B", "C", "D");
        pool.setCorePoolSize(2);
        requireCounts(harness, pool, new Counts(2, 2, 2, 2, 0));
        // Two tasks are waiting, so the third new place stays empty.
        pool.setCorePoolSize(5);
        requireCounts(harness, pool, new Counts(4, 4, 4, 0, 0));
        harness.noteGrowth(pool, 1);
    }

    /** Each of the four changes alone must reach workers that are already asleep. */
    private static void tighterLimitsWakeSleepers(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(5, 5, 1);
        pool.prestartAllCoreThreads();
        pool.setCorePoolSize(2);
        harness.requireWorkers(pool, 5, AS_DOCUMENTED);
        pool.setMaximumPoolSize(3);
        harness.requireWorkers(pool, 3, WITHIN_BOUND);
        pool.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
        harness.requireWorkers(pool, 2, AS_DOCUMENTED);
        pool.setCorePoolSize(1);
        harness.requireWorkers(pool, 1, AS_DOCUMENTED);
        pool.allowCoreThreadTimeOut(true);
        harness.requireWorkers(pool, 0, AS_DOCUMENTED);
        // A later change keeps the earlier ones.
        pool.setMaximumPoolSize(2);
        harness.execute(pool, "A");
        harness.requireWorkers(pool, 0, AS_DOCUMENTED);
        harness.finish(pool);
        harness.ledger.requireEqual(5, pool.getLargestPoolSize(), AS_DOCUMENTED, "the largest size");
    }

    /** A wake-up restarts a worker's keep-alive time, so a caller that keeps setting the sizes would keep it for ever. */
    private static void sameLimitsDisturbNobody(Harness harness) {
        ModelQueue queue = harness.queue(1);
        ThreadPoolExecutor pool = harness.pool(2, 3, queue, ModelQueue.LONG);
        pool.prestartCoreThread();
        harness.awaitRest();
        pool.resize(2, 3);
        harness.awaitRest();
        harness.ledger.requireEqual(1, queue.sleeps(), AS_DOCUMENTED, "how often the idle worker went to sleep");

        // Two tasks get no thread of their own, so that one waits in a pool below its core size.
        for (String name : List.of("A", "B")) {
            harness.table.plan(RETURNS_NULL);
            harness.executeHeld(pool, name);
            harness.awaitRest();
        }
        pool.resize(2, 3);
        requireCounts(harness, pool, new Counts(1, 1, 1, 1, 0));
    }

    private static void removeTerminates(Harness harness) {
        ScriptedTask task = harness.task("A");
        ThreadPoolExecutor pool = shutDownWithNoWorkerFor(harness, task);
        harness.ledger.requireEqual(false, pool.remove(harness.task("B")), AS_DOCUMENTED, "the removal of a stranger");
        harness.ledger.requireEqual(true, harness.remove(pool, task), AS_DOCUMENTED, "the removal of a queued task");
    }

    private static void purgeTerminates(Harness harness) {
        FutureTask<Boolean> future = new FutureTask<>(harness.task("A"), true);
        ThreadPoolExecutor pool = shutDownWithNoWorkerFor(harness, future);
        if (future.cancel(false)) {
            harness.ledger.reached(CANCELLED);
        }
        pool.purge();
    }

    /** With no worker to come by, only the removal itself can terminate the pool. */
    private static ThreadPoolExecutor shutDownWithNoWorkerFor(Harness harness, Runnable task) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 1);
        pool.getQueue().add(task);
        harness.table.plan(RETURNS_NULL, RETURNS_NULL, RETURNS_NULL);
        harness.shutdown(pool);
        harness.ledger.require(
                harness.table.workersMade() == 0, null, "the pool got a worker, which the race rules out");
        harness.ledger.require(!pool.isTerminated(), ONE_FATE, "the pool terminates with a task in its queue");
        return pool;
    }
}
