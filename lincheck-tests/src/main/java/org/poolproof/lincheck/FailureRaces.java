package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.lincheck.Mishap.RETURNS_NULL;
import static org.poolproof.lincheck.Mishap.RETURNS_STARTED_THREAD;
import static org.poolproof.lincheck.Mishap.THROWS;
import static org.poolproof.lincheck.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.Situation.THREW;

import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.poolproof.executor.ThreadPoolExecutor;

/** Races in which threads cannot be made, or tasks and hooks throw. */
final class FailureRaces {
    private FailureRaces() {}

    static List<Race> all() {
        return List.of(
                failing("pool-failing-factory-against-execute", 50, FailureRaces::againstExecute),
                failing("pool-failing-factory-against-shutdown", 50, FailureRaces::againstShutdown),
                failing("pool-failing-factory-takes-the-task-back", 5, FailureRaces::takesTheTaskBack),
                failing("pool-failing-factory-is-tried-again", 5, FailureRaces::isTriedAgain),
                failing("pool-started-thread-is-refused", 10, FailureRaces::startedThreadIsRefused),
                failing("pool-exception-is-reported-once", 20, FailureRaces::exceptionIsReportedOnce)
                        .needing(THREW),
                Race.onPool("pool-throwing-hook-still-terminates", 5, FailureRaces::throwingHookStillTerminates)
                        .checking(TERMINATED_ONCE)
                        .needing(THREW));
    }

    private static Race failing(String name, int usual, Race.Script script) {
        return Race.onPool(name, usual, script)
                .checking(NEVER_STRANDED, AS_DOCUMENTED)
                .needing(FACTORY_FAILED);
    }

    /** One submitter queues its task behind the slot of another, whose factory then fails twice. */
    private static void againstExecute(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(1, 1, 2);
        stage.roll.plan(THROWS, RETURNS_NULL);
        stage.race(() -> stage.execute(pool, "A"), () -> stage.execute(pool, "B"));
        stage.finish(pool);
    }

    /** The shutdown cannot terminate the pool, because of a slot that will never have a thread. */
    private static void againstShutdown(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(0, 1, 2);
        stage.roll.plan(THROWS);
        stage.race(() -> stage.execute(pool, "A"), () -> stage.shutdown(pool));
        stage.finish(pool);
    }

    private static void takesTheTaskBack(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(0, 1, 2);
        stage.roll.plan(THROWS, RETURNS_NULL);
        stage.requireThrows(Planted.class, pool, "A", "a submission whose factory throws");
        stage.requireThrows(RejectedExecutionException.class, pool, "B", "a submission that gets no thread");
        stage.ledger.requireEqual(0, pool.getQueue().size(), ONE_FATE, "the length of the queue after two refusals");

        Gate gate = new Gate();
        stage.execute(pool, stage.jobUntil("C", gate));
        stage.awaitRest();
        pool.resize(2, 2);
        stage.roll.plan(RETURNS_NULL);
        stage.ledger.require(
                stage.execute(pool, stage.job("D")),
                AS_DOCUMENTED,
                "the factory returns null beside a live worker, and the task is not queued");
        gate.open();
        stage.finish(pool);
    }

    /** A's start fails, and so do three for B, which is left without a worker. Each of the later calls must get it one. */
    private static void isTriedAgain(Stage stage) throws InterruptedException {
        ThreadPoolExecutor pool = stage.pool(1, 1, 2);
        Job stranded = stage.job("B");
        stage.roll.plan(THROWS, RETURNS_NULL, THROWS, RETURNS_NULL);
        stage.roll.duringNextThread(() -> stage.execute(pool, stranded));
        stage.requireThrows(Planted.class, pool, "A", "a submission whose factory throws");
        stage.ledger.require(stage.roll.isPlanSpent(), AS_DOCUMENTED, "a queued task does not get three attempts");
        stage.ledger.require(stage.roll.workersMade() == 0, AS_DOCUMENTED, "a queued task gets a fourth attempt");

        stage.roll.plan(RETURNS_NULL, RETURNS_NULL, RETURNS_NULL);
        stage.shutdown(pool);
        stage.ledger.require(stage.roll.isPlanSpent(), AS_DOCUMENTED, "shutdown does not try to get a worker");
        stage.ledger.require(!pool.isTerminated(), ONE_FATE, "the pool terminates with a task in its queue");

        stage.ledger.expect(TERMINATES, "awaitTermination does not try to get a worker for a queued task");
        stage.awaitTermination(pool);
        stage.finish(pool);
    }

    private static void startedThreadIsRefused(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(1, 1, 1);
        stage.roll.plan(RETURNS_STARTED_THREAD);
        stage.requireThrows(IllegalThreadStateException.class, pool, "A", "a submission that gets a started thread");
        stage.requireWorkers(pool, 0, AS_DOCUMENTED);
        stage.ledger.requireEqual(0, pool.getLargestPoolSize(), AS_DOCUMENTED, "the largest size of an unused pool");
        stage.execute(pool, "B");
        stage.finish(pool);
    }

    /** The first thread gets no successor from a null, then none from an exception, then one; the last needs none. */
    private static void exceptionIsReportedOnce(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(1, 1, 3);
        stage.execute(pool, stage.throwingJob("A"));
        stage.execute(pool, stage.throwingJob("B"));
        stage.execute(pool, stage.throwingJob("C"));
        stage.roll.plan(RETURNS_NULL, THROWS);
        stage.awaitTasks();
        stage.requireWorkers(pool, 1, NEVER_STRANDED);
        stage.ledger.requireEqual(3, stage.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
        stage.ledger.requireEqual(2, stage.roll.workersMade(), AS_DOCUMENTED, "the number of threads made");

        stage.execute(pool, stage.throwingJob("D"));
        stage.shutdown(pool);
        stage.finish(pool);
        stage.ledger.requireEqual(4, stage.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
        stage.ledger.requireEqual(2, stage.roll.workersMade(), AS_DOCUMENTED, "the number of threads made");
        stage.ledger.requireEqual(4L, pool.getCompletedTaskCount(), AS_DOCUMENTED, "the completed count");
    }

    private static void throwingHookStillTerminates(Stage stage) {
        WatchedPool pool = stage.pool(1, 1, 1);
        pool.makeHookThrow();
        stage.execute(pool, "A");
        stage.finish(pool);
        stage.ledger.requireEqual(1, stage.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
    }
}
