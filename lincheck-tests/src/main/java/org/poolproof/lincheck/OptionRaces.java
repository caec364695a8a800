package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.lincheck.harness.Situation.GREW;
import static org.poolproof.lincheck.harness.Situation.HANDED_BACK;
import static org.poolproof.lincheck.harness.Situation.QUEUE_FULL;
import static org.poolproof.lincheck.harness.Situation.REJECTED;
import static org.poolproof.lincheck.harness.Situation.SLEPT;
import static org.poolproof.lincheck.harness.Situation.TIMED_OUT;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.ModelQueue;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;

/** Races on the builder's two ways of submitting. */
final class OptionRaces {
    private OptionRaces() {}

    static List<Race> all() {
        return List.of(
                Race.onPool("options-grow-first-against-a-spare-worker", 50, OptionRaces::againstSpareWorker)
                        .checking(NEVER_STRANDED, WITHIN_BOUND)
                        .needing(GREW),
                Race.onPool("options-grow-first-against-keep-alive", 40, OptionRaces::againstKeepAlive)
                        .checking(NEVER_STRANDED)
                        .needing(TIMED_OUT, GREW),
                Race.onPool("options-grow-first-grows-on-demand", 8, OptionRaces::growsOnDemand)
                        .checking(AS_DOCUMENTED, WITHIN_BOUND)
                        .needing(GREW),
                Race.onPool("options-grow-first-uses-idle-workers-first", 8, OptionRaces::usesIdleWorkersFirst)
                        .checking(AS_DOCUMENTED)
                        .needing(GREW),
                blocking("options-blocking-submit-against-room", OptionRaces::againstRoom),
                blocking("options-blocking-submit-against-a-hand-off", OptionRaces::againstHandOff),
                blocking("options-blocking-submit-against-resize", OptionRaces::againstResize),
                blocking("options-blocking-submit-against-shutdown", harness -> againstEnd(harness, harness::shutdown))
                        .needing(REJECTED),
                blocking("options-blocking-submit-against-stop", harness -> againstEnd(harness, harness::shutdownNow))
                        .needing(REJECTED, HANDED_BACK));
    }

    private static Race blocking(String name, Race.Script script) {
        return Race.onPool(name, 30, script).checking(AS_DOCUMENTED).needing(QUEUE_FULL, SLEPT);
    }

    private static ThreadPoolExecutor growFirst(Harness harness, int core, int max, Duration keepAlive) {
        return harness.share(
                harness.builder(core, max, 2).growFirst().keepAlive(keepAlive).build());
    }

    /** Both submissions may count on the one spare worker. A ends only when B has begun, so they need two. */
    private static void againstSpareWorker(Harness harness) {
        ThreadPoolExecutor pool = growFirst(harness, 1, 2, ModelQueue.LONG);
        pool.prestartCoreThread();
        ScriptedTask second = harness.task("B");
        harness.execute(pool, harness.taskUntil("A", second::hasBegun));
        harness.race(() -> harness.execute(pool, second));
        harness.awaitTasks();
        harness.ledger.require(pool.getLargestPoolSize() <= 2, WITHIN_BOUND, "the pool grows past its maximum");
        harness.noteGrowth(pool, 1);
    }

    /** The spare worker that the submitter counts on times out, while the other is busy until C has begun. */
    private static void againstKeepAlive(Harness harness) {
        ThreadPoolExecutor pool = growFirst(harness, 1, 2, ModelQueue.BRIEF);
        ScriptedTask last = harness.task("C");
        harness.execute(pool, harness.taskUntil("A", last::hasBegun));
        harness.awaitRest();
        harness.execute(pool, "B");
        harness.noteGrowth(pool, 1);
        harness.race(() -> harness.execute(pool, last));
    }

    private static void growsOnDemand(Harness harness) {
        ThreadPoolExecutor pool = growFirst(harness, 1, 2, ModelQueue.LONG);
        harness.execute(pool, "A");
        harness.awaitRest();
        harness.executeHeld(pool, "B");
        harness.requireWorkers(pool, 1, AS_DOCUMENTED);
        harness.executeHeld(pool, "C");
        harness.ledger.requireEqual(0, pool.getQueue().size(), AS_DOCUMENTED, "the queue's length below the maximum");
        harness.executeHeld(pool, "D");
        harness.requireWorkers(pool, 2, WITHIN_BOUND);
        pool.setMaximumPoolSize(4);
        harness.requireWorkers(pool, 3, AS_DOCUMENTED);
        harness.noteGrowth(pool, 1);
    }

    private static void usesIdleWorkersFirst(Harness harness) {
        ThreadPoolExecutor pool = growFirst(harness, 2, 3, ModelQueue.LONG);
        pool.prestartAllCoreThreads();
        harness.awaitRest();
        for (String name : List.of("A", "B")) {
            harness.executeHeld(pool, name);
            harness.requireWorkers(pool, 2, AS_DOCUMENTED);
        }
        harness.executeHeld(pool, "C");
        harness.requireWorkers(pool, 3, AS_DOCUMENTED);
        harness.noteGrowth(pool, 2);
    }

    /** A pool whose one worker is busy until it is released, and whose queue is full of these tasks. */
    private static ThreadPoolExecutor fullPool(Harness harness, ScriptedTask... queued) {
        ThreadPoolExecutor pool = harness.share(harness.builder(1, 1, queued.length)
                .blockingSubmit(ModelQueue.LONG)
                .build());
        harness.executeHeld(pool, "A");
        for (ScriptedTask task : queued) {
            harness.execute(pool, task);
        }
        harness.awaitRest();
        return pool;
    }

    /** B ends only when C is accepted, so the worker must wake the submitter as it takes B, and not later. */
    private static void againstRoom(Harness harness) {
        ScriptedTask blocked = harness.task("C");
        ThreadPoolExecutor pool = fullPool(harness, harness.taskUntil("B", blocked::isAccepted));
        harness.release();
        requireAdmitted(harness, pool, blocked);
    }

    private static void againstHandOff(Harness harness) {
        ThreadPoolExecutor pool = fullPool(harness);
        harness.release();
        requireAdmitted(harness, pool, harness.task("C"));
    }

    private static void againstResize(Harness harness) {
        ThreadPoolExecutor pool = fullPool(harness);
        harness.start(() -> pool.setMaximumPoolSize(2));
        requireAdmitted(harness, pool, harness.task("C"));
    }

    private static void requireAdmitted(Harness harness, ThreadPoolExecutor pool, ScriptedTask blocked) {
        harness.start(() -> harness.execute(pool, blocked));
        harness.awaitRacers(AS_DOCUMENTED, "a blocked submitter sleeps on, though there is room");
        harness.ledger.require(blocked.isAccepted(), AS_DOCUMENTED, "a submitter is rejected with time left");
    }

    /** Task A is still running, so nothing but the shutdown can end the submitter's wait. */
    private static void againstEnd(Harness harness, Consumer<ExecutorService> shutdown) {
        ThreadPoolExecutor pool = fullPool(harness, harness.task("B"));
        harness.start(() -> harness.execute(pool, "C"), () -> shutdown.accept(pool));
        harness.awaitRacers(TERMINATES, "a blocked submitter sleeps on after the shutdown");
    }
}
