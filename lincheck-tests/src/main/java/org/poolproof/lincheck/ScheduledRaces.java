package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.lincheck.harness.Situation.CANCELLED;
import static org.poolproof.lincheck.harness.Situation.HANDED_BACK;
import static org.poolproof.lincheck.harness.Situation.INTERRUPTED;
import static org.poolproof.lincheck.harness.Situation.QUEUED_AGAIN;
import static org.poolproof.lincheck.harness.Situation.RAN;
import static org.poolproof.lincheck.harness.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.harness.Situation.REJECTED;
import static org.poolproof.lincheck.harness.Situation.SLEPT;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.lincheck.harness.Flag;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;
import org.poolproof.lincheck.harness.WatchedPool;

/**
 * Races on the scheduled pool. Lincheck's clock stands still, so a task with no delay is due and any other never is: a
 * far task that is left in the queue keeps the pool from terminating.
 */
final class ScheduledRaces {
    private final Harness harness;
    private final ScheduledThreadPoolExecutor pool;
    private final List<Runnable> handedBack = new ArrayList<>();
    private final AtomicReference<@Nullable Future<?>> racing = new AtomicReference<>();

    private ScheduledRaces(Harness harness, int core) {
        this.harness = harness;
        pool = new ScheduledThreadPoolExecutor(core, harness.factory(), WatchedPool.ABORT);
        harness.share(this);
    }

    static List<Race> all() {
        return List.of(
                race("schedule-against-shutdown", 40, 1, races -> races.scheduleAgainst(races::shutdown))
                        .needing(REJECTED, CANCELLED),
                race("schedule-against-stop", 40, 1, races -> races.scheduleAgainst(races::stop))
                        .needing(REJECTED, HANDED_BACK),
                race("cancel-against-shutdown", 30, 1, races -> races.cancelAgainst(races::shutdown))
                        .needing(CANCELLED),
                race("cancel-against-stop", 30, 1, races -> races.cancelAgainst(races::stop))
                        .needing(CANCELLED, HANDED_BACK),
                race("requeue-against-shutdown", 40, 1, races -> races.requeueAgainst(races::shutdown))
                        .needing(QUEUED_AGAIN, RAN_AFTER_SHUTDOWN),
                race("requeue-against-stop", 40, 1, races -> races.requeueAgainst(races::stop))
                        .needing(QUEUED_AGAIN, INTERRUPTED),
                race("requeue-against-cancel", 100, 1, ScheduledRaces::requeueAgainstCancel)
                        .needing(QUEUED_AGAIN, CANCELLED),
                race("policy-against-shutdown", 30, 1, ScheduledRaces::policyAgainstShutdown)
                        .needing(CANCELLED),
                race("due-tasks-wake-sleepers", 30, 2, ScheduledRaces::dueTasksWakeSleepers)
                        .checking(NEVER_STRANDED)
                        .needing(RAN, SLEPT),
                race("last-cancel-frees-idle-workers", 20, 2, ScheduledRaces::lastCancelFreesIdleWorkers)
                        .checking(AS_DOCUMENTED)
                        .needing(CANCELLED));
    }

    private static Race race(String name, int usual, int core, Consumer<ScheduledRaces> script) {
        return Race.onPool("scheduled-" + name, usual, harness -> script.accept(new ScheduledRaces(harness, core)));
    }

    private void shutdown() {
        harness.shutdown(pool);
    }

    private void stop() {
        handedBack.addAll(harness.shutdownNow(pool));
    }

    private void cancel(Future<?> future) {
        harness.ledger.tell("calls cancel");
        harness.ledger.tell("cancel returns %s", future.cancel(false));
    }

    private ScheduledFuture<?> scheduleFar() {
        harness.ledger.tell("schedules a task for tomorrow");
        return pool.schedule(harness.task("far"), 1, TimeUnit.DAYS);
    }

    /** A task that is due now, and then never again. */
    private ScheduledFuture<?> schedulePeriodic() {
        harness.ledger.tell("schedules a daily task, due now");
        return pool.scheduleAtFixedRate(harness.task("periodic"), 0, 1, TimeUnit.DAYS);
    }

    /** The task enters the queue just after the shutdown has cleared it. */
    private void scheduleAgainst(Runnable shutdown) {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        harness.race(this::trySchedule, shutdown);
        Future<?> future = racing.get();
        if (future == null) {
            finish();
        } else {
            finish(future);
        }
    }

    private void trySchedule() {
        try {
            racing.set(scheduleFar());
        } catch (RejectedExecutionException e) {
            harness.ledger.reached(REJECTED);
        }
    }

    /** By default a shutdown keeps the task, and a cancellation leaves it queued. Together they must remove it. */
    private void cancelAgainst(Runnable shutdown) {
        Future<?> future = scheduleFar();
        harness.race(() -> cancel(future), shutdown);
        finish(future);
    }

    /** The task goes back into the queue just after the shutdown has cleared it. */
    private void requeueAgainst(Runnable shutdown) {
        ScheduledFuture<?> future = schedulePeriodic();
        harness.race(shutdown);
        finishPeriodic(future);
    }

    /** Periodic tasks may go on after the shutdown, so only the cancellation ends this one. */
    private void requeueAgainstCancel() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        ScheduledFuture<?> future = schedulePeriodic();
        shutdown();
        harness.race(() -> cancel(future));
        finishPeriodic(future);
    }

    private void policyAgainstShutdown() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> periodic = pool.scheduleWithFixedDelay(harness.task("periodic"), 1, 1, TimeUnit.DAYS);
        Future<?> delayed = scheduleFar();
        harness.race(
                () -> pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false),
                () -> pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false),
                this::shutdown);
        finish(periodic, delayed);
    }

    /** One worker sleeps until the far task is due, and the other stands by. A ends only when B has begun. */
    private void dueTasksWakeSleepers() {
        pool.prestartAllCoreThreads();
        Future<?> far = scheduleFar();
        ScriptedTask second = harness.task("B");
        ScriptedTask first = harness.taskUntil("A", second.fate::hasBegun);
        harness.race(() -> {
            harness.execute(pool, first);
            harness.execute(pool, second);
        });
        harness.awaitTasks();
        cancel(far);
        finish(far);
    }

    /** The signal to leave must pass over the worker that is busy, and reach the one that waited for the far task. */
    private void lastCancelFreesIdleWorkers() {
        Flag flag = new Flag();
        ScriptedTask busy = harness.taskUntil("A", flag);
        harness.execute(pool, busy);
        harness.await(busy.fate::hasBegun, NEVER_STRANDED, "a due task never runs");
        Future<?> far = scheduleFar();
        shutdown();
        harness.race(() -> cancel(far));
        harness.await(() -> harness.table.liveWorkers() == 1, AS_DOCUMENTED, "an idle worker stays in a drained pool");
        flag.set();
        finish(far);
    }

    private void finishPeriodic(ScheduledFuture<?> future) {
        finish(future);
        // The deadline moves only when a run has ended well, on the way back to the queue.
        if (future.getDelay(TimeUnit.NANOSECONDS) > 0) {
            harness.ledger.reached(QUEUED_AGAIN);
        }
    }

    private void finish(Future<?>... futures) {
        harness.finish(pool);
        for (Future<?> future : futures) {
            if (future.isCancelled()) {
                harness.ledger.reached(CANCELLED);
            }
            harness.ledger.require(
                    future.isDone() || handedBack.stream().anyMatch(future::equals),
                    ONE_FATE,
                    "the pool terminates, and a future is neither completed, cancelled nor handed back");
        }
    }
}
