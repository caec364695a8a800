package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.lincheck.Situation.GREW;
import static org.poolproof.lincheck.Situation.HANDED_BACK;
import static org.poolproof.lincheck.Situation.QUEUE_FULL;
import static org.poolproof.lincheck.Situation.REJECTED;
import static org.poolproof.lincheck.Situation.SLEPT;
import static org.poolproof.lincheck.Situation.TIMED_OUT;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.poolproof.executor.ThreadPoolExecutor;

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
                blocking("options-blocking-submit-against-shutdown", stage -> againstEnd(stage, stage::shutdown))
                        .needing(REJECTED),
                blocking("options-blocking-submit-against-stop", stage -> againstEnd(stage, stage::shutdownNow))
                        .needing(REJECTED, HANDED_BACK));
    }

    private static Race blocking(String name, Race.Script script) {
        return Race.onPool(name, 30, script).checking(AS_DOCUMENTED).needing(QUEUE_FULL, SLEPT);
    }

    /** Both submissions may count on the one spare worker. A ends only when B has begun, so they need two. */
    private static void againstSpareWorker(Stage stage) {
        ThreadPoolExecutor pool = stage.share(stage.builder(1, 2, 2).growFirst().build());
        pool.prestartCoreThread();
        Job second = stage.job("B");
        stage.execute(pool, stage.jobUntil("A", second.fate::hasBegun));
        stage.race(() -> stage.execute(pool, second));
        stage.awaitTasks();
        stage.ledger.require(pool.getLargestPoolSize() <= 2, WITHIN_BOUND, "the pool grows past its maximum");
        stage.noteGrowth(pool, 1);
        stage.finish(pool);
    }

    /** The spare worker that the submitter counts on times out, while the other is busy until C has begun. */
    private static void againstKeepAlive(Stage stage) {
        ThreadPoolExecutor pool = stage.share(
                stage.builder(1, 2, 2).growFirst().keepAlive(ModelQueue.BRIEF).build());
        Job last = stage.job("C");
        stage.execute(pool, stage.jobUntil("A", last.fate::hasBegun));
        stage.awaitRest();
        stage.execute(pool, "B");
        stage.noteGrowth(pool, 1);
        stage.race(() -> stage.execute(pool, last));
        stage.finish(pool);
    }

    private static void growsOnDemand(Stage stage) {
        ThreadPoolExecutor pool = stage.share(stage.builder(1, 2, 2).growFirst().build());
        Gate gate = new Gate();
        stage.execute(pool, "A");
        stage.awaitRest();
        stage.execute(pool, stage.jobUntil("B", gate));
        stage.requireWorkers(pool, 1, AS_DOCUMENTED);
        stage.execute(pool, stage.jobUntil("C", gate));
        stage.ledger.requireEqual(0, pool.getQueue().size(), AS_DOCUMENTED, "the queue's length below the maximum");
        stage.execute(pool, stage.jobUntil("D", gate));
        stage.requireWorkers(pool, 2, WITHIN_BOUND);
        pool.setMaximumPoolSize(4);
        stage.requireWorkers(pool, 3, AS_DOCUMENTED);
        stage.noteGrowth(pool, 1);
        gate.open();
        stage.finish(pool);
    }

    private static void usesIdleWorkersFirst(Stage stage) {
        ThreadPoolExecutor pool = stage.share(stage.builder(2, 3, 2).growFirst().build());
        Gate gate = new Gate();
        pool.prestartAllCoreThreads();
        stage.awaitRest();
        for (String name : List.of("A", "B")) {
            stage.execute(pool, stage.jobUntil(name, gate));
            stage.requireWorkers(pool, 2, AS_DOCUMENTED);
        }
        stage.execute(pool, stage.jobUntil("C", gate));
        stage.requireWorkers(pool, 3, AS_DOCUMENTED);
        stage.noteGrowth(pool, 2);
        gate.open();
        stage.finish(pool);
    }

    /** A pool whose one worker is busy until the gate opens, and whose queue is full of these tasks. */
    private static ThreadPoolExecutor fullPool(Stage stage, Gate gate, Job... queued) {
        ThreadPoolExecutor pool = stage.share(stage.builder(1, 1, queued.length)
                .blockingSubmit(ModelQueue.LONG)
                .build());
        stage.execute(pool, stage.jobUntil("A", gate));
        for (Job job : queued) {
            stage.execute(pool, job);
        }
        stage.awaitRest();
        return pool;
    }

    /** B ends only when C is accepted, so the worker must wake the submitter as it takes B, and not later. */
    private static void againstRoom(Stage stage) {
        Gate gate = new Gate();
        Job blocked = stage.job("C");
        ThreadPoolExecutor pool = fullPool(stage, gate, stage.jobUntil("B", blocked.fate::isAccepted));
        gate.open();
        requireAdmitted(stage, pool, blocked);
        stage.finish(pool);
    }

    private static void againstHandOff(Stage stage) {
        Gate gate = new Gate();
        ThreadPoolExecutor pool = fullPool(stage, gate);
        gate.open();
        requireAdmitted(stage, pool, stage.job("C"));
        stage.finish(pool);
    }

    private static void againstResize(Stage stage) {
        Gate gate = new Gate();
        ThreadPoolExecutor pool = fullPool(stage, gate);
        stage.start(() -> pool.setMaximumPoolSize(2));
        requireAdmitted(stage, pool, stage.job("C"));
        gate.open();
        stage.finish(pool);
    }

    private static void requireAdmitted(Stage stage, ThreadPoolExecutor pool, Job blocked) {
        stage.start(() -> stage.execute(pool, blocked));
        stage.awaitRacers(AS_DOCUMENTED, "a blocked submitter sleeps on, though there is room");
        stage.ledger.require(blocked.fate.isAccepted(), AS_DOCUMENTED, "a submitter is rejected with time left");
    }

    /** Task A is still running, so nothing but the shutdown can end the submitter's wait. */
    private static void againstEnd(Stage stage, Consumer<ExecutorService> shutdown) {
        Gate gate = new Gate();
        ThreadPoolExecutor pool = fullPool(stage, gate, stage.job("B"));
        stage.start(() -> stage.execute(pool, "C"), () -> shutdown.accept(pool));
        stage.awaitRacers(TERMINATES, "a blocked submitter sleeps on after the shutdown");
        gate.open();
        stage.finish(pool);
    }
}
