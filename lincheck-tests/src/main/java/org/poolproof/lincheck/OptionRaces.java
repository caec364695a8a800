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

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.harness.Flag;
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

    /** Both submissions may count on the one spare worker. A ends only when B has begun, so they need two. */
    private static void againstSpareWorker(Harness harness) {
        ThreadPoolExecutor pool =
                harness.share(harness.builder(1, 2, 2).growFirst().build());
        pool.prestartCoreThread();
        ScriptedTask second = harness.task("B");
        harness.execute(pool, harness.taskUntil("A", second.fate::hasBegun));
        harness.race(() -> harness.execute(pool, second));
        harness.awaitTasks();
        harness.ledger.require(pool.getLargestPoolSize() <= 2, WITHIN_BOUND, "the pool grows past its maximum");
        harness.noteGrowth(pool, 1);
        harness.finish(pool);
    }

    /** The spare worker that the submitter counts on times out, while the other is busy until C has begun. */
    private static void againstKeepAlive(Harness harness) {
        ThreadPoolExecutor pool = harness.share(
                harness.builder(1, 2, 2).growFirst().keepAlive(ModelQueue.BRIEF).build());
        ScriptedTask last = harness.task("C");
        harness.execute(pool, harness.taskUntil("A", last.fate::hasBegun));
        harness.awaitRest();
        harness.execute(pool, "B");
        harness.noteGrowth(pool, 1);
        harness.race(() -> harness.execute(pool, last));
        harness.finish(pool);
    }

    private static void growsOnDemand(Harness harness) {
        ThreadPoolExecutor pool =
                harness.share(harness.builder(1, 2, 2).growFirst().build());
        Flag flag = new Flag();
        harness.execute(pool, "A");
        harness.awaitRest();
        harness.execute(pool, harness.taskUntil("B", flag));
        harness.requireWorkers(pool, 1, AS_DOCUMENTED);
        harness.execute(pool, harness.taskUntil("C", flag));
        harness.ledger.requireEqual(0, pool.getQueue().size(), AS_DOCUMENTED, "the queue's length below the maximum");
        harness.execute(pool, harness.taskUntil("D", flag));
        harness.requireWorkers(pool, 2, WITHIN_BOUND);
        pool.setMaximumPoolSize(4);
        harness.requireWorkers(pool, 3, AS_DOCUMENTED);
        harness.noteGrowth(pool, 1);
        flag.set();
        harness.finish(pool);
    }

    private static void usesIdleWorkersFirst(Harness harness) {
        ThreadPoolExecutor pool =
                harness.share(harness.builder(2, 3, 2).growFirst().build());
        Flag flag = new Flag();
        pool.prestartAllCoreThreads();
        harness.awaitRest();
        for (String name : List.of("A", "B")) {
            harness.execute(pool, harness.taskUntil(name, flag));
            harness.requireWorkers(pool, 2, AS_DOCUMENTED);
        }
        harness.execute(pool, harness.taskUntil("C", flag));
        harness.requireWorkers(pool, 3, AS_DOCUMENTED);
        harness.noteGrowth(pool, 2);
        flag.set();
        harness.finish(pool);
    }

    /** A pool whose one worker is busy until the flag is set, and whose queue is full of these tasks. */
    private static ThreadPoolExecutor fullPool(Harness harness, Flag flag, ScriptedTask... queued) {
        ThreadPoolExecutor pool = harness.share(harness.builder(1, 1, queued.length)
                .blockingSubmit(ModelQueue.LONG)
                .build());
        harness.execute(pool, harness.taskUntil("A", flag));
        for (ScriptedTask task : queued) {
            harness.execute(pool, task);
        }
        harness.awaitRest();
        return pool;
    }

    /** B ends only when C is accepted, so the worker must wake the submitter as it takes B, and not later. */
    private static void againstRoom(Harness harness) {
        Flag flag = new Flag();
        ScriptedTask blocked = harness.task("C");
        ThreadPoolExecutor pool = fullPool(harness, flag, harness.taskUntil("B", blocked.fate::isAccepted));
        flag.set();
        requireAdmitted(harness, pool, blocked);
        harness.finish(pool);
    }

    private static void againstHandOff(Harness harness) {
        Flag flag = new Flag();
        ThreadPoolExecutor pool = fullPool(harness, flag);
        flag.set();
        requireAdmitted(harness, pool, harness.task("C"));
        harness.finish(pool);
    }

    private static void againstResize(Harness harness) {
        Flag flag = new Flag();
        ThreadPoolExecutor pool = fullPool(harness, flag);
        harness.start(() -> pool.setMaximumPoolSize(2));
        requireAdmitted(harness, pool, harness.task("C"));
        flag.set();
        harness.finish(pool);
    }

    private static void requireAdmitted(Harness harness, ThreadPoolExecutor pool, ScriptedTask blocked) {
        harness.start(() -> harness.execute(pool, blocked));
        harness.awaitRacers(AS_DOCUMENTED, "a blocked submitter sleeps on, though there is room");
        harness.ledger.require(blocked.fate.isAccepted(), AS_DOCUMENTED, "a submitter is rejected with time left");
    }

    /** Task A is still running, so nothing but the shutdown can end the submitter's wait. */
    private static void againstEnd(Harness harness, Consumer<ExecutorService> shutdown) {
        Flag flag = new Flag();
        ThreadPoolExecutor pool = fullPool(harness, flag, harness.task("B"));
        harness.start(() -> harness.execute(pool, "C"), () -> shutdown.accept(pool));
        harness.awaitRacers(TERMINATES, "a blocked submitter sleeps on after the shutdown");
        flag.set();
        harness.finish(pool);
    }
}
