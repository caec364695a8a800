package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.lincheck.harness.FactoryFailure.RETURNS_NULL;
import static org.poolproof.lincheck.harness.FactoryFailure.RETURNS_STARTED_THREAD;
import static org.poolproof.lincheck.harness.FactoryFailure.THROWS;
import static org.poolproof.lincheck.harness.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.harness.Situation.THREW;

import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.poolproof.checks.ledger.PlantedFailure;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;
import org.poolproof.lincheck.harness.WatchedPool;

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
    private static void againstExecute(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 2);
        harness.table.plan(THROWS, RETURNS_NULL);
        harness.race(() -> harness.execute(pool, "A"), () -> harness.execute(pool, "B"));
    }

    /** The shutdown cannot terminate the pool, because of a slot that will never have a thread. */
    private static void againstShutdown(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(0, 1, 2);
        harness.table.plan(THROWS);
        harness.race(() -> harness.execute(pool, "A"), () -> harness.shutdown(pool));
    }

    private static void takesTheTaskBack(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(0, 1, 2);
        harness.table.plan(THROWS, RETURNS_NULL);
        harness.requireThrows(PlantedFailure.class, pool, "A", "a submission whose factory throws");
        harness.requireThrows(RejectedExecutionException.class, pool, "B", "a submission that gets no thread");
        harness.ledger.requireEqual(0, pool.getQueue().size(), ONE_FATE, "the length of the queue after two refusals");

        harness.executeHeld(pool, "C");
        harness.awaitRest();
        pool.resize(2, 2);
        harness.table.plan(RETURNS_NULL);
        harness.ledger.require(
                harness.execute(pool, harness.task("D")),
                AS_DOCUMENTED,
                "the factory returns null beside a live worker, and the task is not queued");
    }

    /** A's start fails, and so do three for B, which is left without a worker. Each of the later calls must get it one. */
    private static void isTriedAgain(Harness harness) throws InterruptedException {
        ThreadPoolExecutor pool = harness.pool(1, 1, 2);
        ScriptedTask stranded = harness.task("B");
        harness.table.plan(THROWS, RETURNS_NULL, THROWS, RETURNS_NULL);
        harness.table.duringNextThread(() -> harness.execute(pool, stranded));
        harness.requireThrows(PlantedFailure.class, pool, "A", "a submission whose factory throws");
        harness.ledger.require(harness.table.isPlanSpent(), AS_DOCUMENTED, "a queued task does not get three attempts");
        harness.ledger.require(harness.table.workersMade() == 0, AS_DOCUMENTED, "a queued task gets a fourth attempt");

        harness.table.plan(RETURNS_NULL, RETURNS_NULL, RETURNS_NULL);
        harness.shutdown(pool);
        harness.ledger.require(harness.table.isPlanSpent(), AS_DOCUMENTED, "shutdown does not try to get a worker");
        harness.ledger.require(!pool.isTerminated(), ONE_FATE, "the pool terminates with a task in its queue");

        harness.ledger.expect(TERMINATES, "awaitTermination does not try to get a worker for a queued task");
        harness.awaitTermination(pool);
    }

    private static void startedThreadIsRefused(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 1);
        harness.table.plan(RETURNS_STARTED_THREAD);
        harness.requireThrows(IllegalThreadStateException.class, pool, "A", "a submission that gets a started thread");
        harness.requireWorkers(pool, 0, AS_DOCUMENTED);
        harness.ledger.requireEqual(0, pool.getLargestPoolSize(), AS_DOCUMENTED, "the largest size of an unused pool");
        harness.execute(pool, "B");
    }

    /** The first thread gets no successor from a null, then none from an exception, then one; the last needs none. */
    private static void exceptionIsReportedOnce(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(1, 1, 3);
        harness.execute(pool, harness.throwingTask("A"));
        harness.execute(pool, harness.throwingTask("B"));
        harness.execute(pool, harness.throwingTask("C"));
        harness.table.plan(RETURNS_NULL, THROWS);
        harness.awaitTasks();
        harness.requireWorkers(pool, 1, NEVER_STRANDED);
        harness.ledger.requireEqual(3, harness.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
        harness.ledger.requireEqual(2, harness.table.workersMade(), AS_DOCUMENTED, "the number of threads made");

        harness.execute(pool, harness.throwingTask("D"));
        harness.shutdown(pool);
        harness.finish(pool);
        harness.ledger.requireEqual(4, harness.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
        harness.ledger.requireEqual(2, harness.table.workersMade(), AS_DOCUMENTED, "the number of threads made");
        harness.ledger.requireEqual(4L, pool.getCompletedTaskCount(), AS_DOCUMENTED, "the completed count");
    }

    private static void throwingHookStillTerminates(Harness harness) {
        WatchedPool pool = harness.pool(1, 1, 1);
        pool.makeHookThrow();
        harness.execute(pool, "A");
        harness.finish(pool);
        harness.ledger.requireEqual(1, harness.ledger.uncaught(), AS_DOCUMENTED, "the number of reported exceptions");
    }
}
