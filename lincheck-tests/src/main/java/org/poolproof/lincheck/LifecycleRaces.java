package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.CLOSED_AFTER_SHUTDOWN;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.lincheck.harness.Situation.GREW;
import static org.poolproof.lincheck.harness.Situation.MADE_AFTER_STOP;
import static org.poolproof.lincheck.harness.Situation.RAN;
import static org.poolproof.lincheck.harness.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.harness.Situation.REJECTED;
import static org.poolproof.lincheck.harness.Situation.REMOVED;
import static org.poolproof.lincheck.harness.Situation.SLEPT;
import static org.poolproof.lincheck.harness.Situation.TIMED_OUT;

import java.util.List;
import java.util.concurrent.ExecutorService;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.ModelQueue;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;

/** Races on our pool that need more than {@link ExecutorService}: sizes, time-outs, removal and the hook. */
final class LifecycleRaces {
    private LifecycleRaces() {}

    static List<Race> all() {
        return List.of(
                Race.onPool("pool-offer-against-termination", 60, LifecycleRaces::offerAgainstTermination)
                        .checking(TERMINATED_ONCE, CLOSED_AFTER_SHUTDOWN)
                        .needing(RAN, REJECTED),
                Race.onPool("pool-new-thread-against-stop", 30, LifecycleRaces::newThreadAgainstStop)
                        .checking(TERMINATED_ONCE, AS_DOCUMENTED)
                        .needing(MADE_AFTER_STOP),
                Race.onPool("pool-submitters-at-the-maximum", 40, LifecycleRaces::submittersAtTheMaximum)
                        .checking(WITHIN_BOUND)
                        .needing(GREW, REJECTED),
                Race.onPool("pool-keep-alive-against-execute", 50, LifecycleRaces::keepAliveAgainstExecute)
                        .checking(NEVER_STRANDED)
                        .needing(TIMED_OUT),
                Race.onPool("pool-keep-alive-at-the-core-size", 50, LifecycleRaces::keepAliveAtTheCoreSize)
                        .checking(KEEPS_CORE)
                        .needing(TIMED_OUT, GREW),
                Race.onPool("pool-two-workers-against-shutdown", 50, LifecycleRaces::twoWorkersAgainstShutdown)
                        .checking(TERMINATED_ONCE, INTERRUPTS_RIGHT)
                        .needing(RAN_AFTER_SHUTDOWN),
                Race.onPool("pool-remove-against-shutdown", 40, LifecycleRaces::removeAgainstShutdown)
                        .checking(TERMINATED_ONCE)
                        .needing(REMOVED),
                Race.onPool("pool-resize-down-against-execute", 50, LifecycleRaces::resizeDownAgainstExecute)
                        .checking(WITHIN_BOUND, NEVER_STRANDED, KEEPS_CORE)
                        .needing(RAN),
                Race.onPool("pool-resize-up-against-shutdown", 40, LifecycleRaces::resizeUpAgainstShutdown)
                        .checking(WITHIN_BOUND, TERMINATED_ONCE)
                        .needing(GREW),
                Race.onPool("pool-on-the-default-queue", 40, LifecycleRaces::onTheDefaultQueue)
                        .checking(NEVER_STRANDED)
                        .needing(RAN, SLEPT));
    }

    /** With no worker, the shutdown goes all the way to TERMINATED between the submitter's look and its offer. */
    private static void offerAgainstTermination(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(0, 1, 1);
        harness.race(() -> harness.execute(pool, "A"), () -> harness.shutdown(pool));
    }

    private static void newThreadAgainstStop(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 1);
        ScriptedTask task = harness.task("A");
        harness.race(() -> harness.execute(pool, task), () -> harness.shutdownNow(pool));
        harness.ledger.require(
                !harness.table.hasStartedTooLate(),
                AS_DOCUMENTED,
                "a thread is started that was still being made when shutdownNow returned");
        harness.ledger.require(
                !(harness.ledger.hasReached(MADE_AFTER_STOP) && task.isAccepted()),
                AS_DOCUMENTED,
                "a task is accepted whose thread was still being made when shutdownNow returned");
    }

    /** One slot is left, and there is no queue to fall back on. */
    private static void submittersAtTheMaximum(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 2, 0);
        harness.executeHeld(pool, "A");
        harness.awaitRest();
        harness.race(() -> harness.executeHeld(pool, "B"), () -> harness.executeHeld(pool, "C"));
        harness.requireWorkers(pool, 2, WITHIN_BOUND);
        harness.ledger.reached(GREW);
    }

    /** The submitter sees a count of 1 just before the last worker gives up its slot. */
    private static void keepAliveAgainstExecute(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, harness.queue(1), ModelQueue.BRIEF);
        pool.allowCoreThreadTimeOut(true);
        pool.prestartCoreThread();
        harness.race(() -> harness.execute(pool, "A"));
        harness.awaitTasks();
        harness.requireWorkers(pool, 0, AS_DOCUMENTED);
    }

    /** Two workers time out together, and only one may go. */
    private static void keepAliveAtTheCoreSize(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 2, harness.queue(0), ModelQueue.BRIEF);
        harness.execute(pool, "A", "B");
        harness.noteGrowth(pool, 1);
        harness.requireWorkers(pool, 1, KEEPS_CORE);
    }

    /** Both workers see the last task. The one that does not get it goes to sleep, and must be woken to leave. */
    private static void twoWorkersAgainstShutdown(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(2, 2, 1);
        pool.prestartAllCoreThreads();
        harness.execute(pool, "A");
        harness.shutdown(pool);
    }

    /** The worker sees a queued task and goes to wait for it, just as it is removed. */
    private static void removeAgainstShutdown(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 1);
        pool.prestartCoreThread();
        ScriptedTask task = harness.task("A");
        harness.execute(pool, task);
        harness.shutdown(pool);
        harness.race(() -> harness.remove(pool, task));
    }

    private static void resizeDownAgainstExecute(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(2, 2, 1);
        pool.prestartAllCoreThreads();
        harness.race(() -> pool.resize(1, 1), () -> harness.execute(pool, "A"));
        harness.awaitTasks();
        harness.awaitRest();
        harness.ledger.require(
                harness.table.liveWorkers() > 0, KEEPS_CORE, "both workers leave, and the core size is 1");
        harness.requireWorkers(pool, 1, WITHIN_BOUND);
    }

    /** Task A ends only when B has begun, so the larger core size must bring a worker even after the shutdown. */
    private static void resizeUpAgainstShutdown(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 1);
        ScriptedTask queued = harness.task("B");
        harness.execute(pool, harness.taskUntil("A", queued::hasBegun));
        harness.execute(pool, queued);
        harness.awaitRest();
        harness.race(() -> pool.resize(2, 2), () -> harness.shutdown(pool));
        harness.await(queued::hasBegun, AS_DOCUMENTED, "a larger core size starts no worker for a queued task");
        harness.ledger.require(pool.getLargestPoolSize() <= 2, WITHIN_BOUND, "the pool grows past its maximum");
        harness.noteGrowth(pool, 1);
    }

    /** Task A ends only when B has begun, so B must not be left beside a sleeping worker. */
    private static void onTheDefaultQueue(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(2, 2, new SegmentedQueue<>(2, 2, 0), ModelQueue.LONG);
        pool.prestartAllCoreThreads();
        ScriptedTask second = harness.task("B");
        ScriptedTask first = harness.taskUntil("A", second::hasBegun);
        harness.race(() -> {
            harness.execute(pool, first);
            harness.execute(pool, second);
        });
    }
}
