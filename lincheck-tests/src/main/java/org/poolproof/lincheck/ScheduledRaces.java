package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.lincheck.Situation.CANCELLED;
import static org.poolproof.lincheck.Situation.HANDED_BACK;
import static org.poolproof.lincheck.Situation.INTERRUPTED;
import static org.poolproof.lincheck.Situation.QUEUED_AGAIN;
import static org.poolproof.lincheck.Situation.RAN;
import static org.poolproof.lincheck.Situation.RAN_AFTER_SHUTDOWN;
import static org.poolproof.lincheck.Situation.REJECTED;
import static org.poolproof.lincheck.Situation.SLEPT;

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

/**
 * Races on the scheduled pool. Lincheck's clock stands still, so a task with no delay is due and any other never is: a
 * far task that is left in the queue keeps the pool from terminating.
 */
final class ScheduledRaces {
    private final Stage stage;
    private final ScheduledThreadPoolExecutor pool;
    private final List<Runnable> handedBack = new ArrayList<>();
    private final AtomicReference<@Nullable Future<?>> racing = new AtomicReference<>();

    private ScheduledRaces(Stage stage, int core) {
        this.stage = stage;
        pool = new ScheduledThreadPoolExecutor(core, stage.factory(), WatchedPool.ABORT);
        stage.share(this);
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
        return Race.onPool("scheduled-" + name, usual, stage -> script.accept(new ScheduledRaces(stage, core)));
    }

    private void shutdown() {
        stage.shutdown(pool);
    }

    private void stop() {
        handedBack.addAll(stage.shutdownNow(pool));
    }

    private void cancel(Future<?> future) {
        stage.ledger.tell("calls cancel");
        stage.ledger.tell("cancel returns %s", future.cancel(false));
    }

    private ScheduledFuture<?> scheduleFar() {
        stage.ledger.tell("schedules a task for tomorrow");
        return pool.schedule(stage.job("far"), 1, TimeUnit.DAYS);
    }

    /** A task that is due now, and then never again. */
    private ScheduledFuture<?> schedulePeriodic() {
        stage.ledger.tell("schedules a daily task, due now");
        return pool.scheduleAtFixedRate(stage.job("periodic"), 0, 1, TimeUnit.DAYS);
    }

    /** The task enters the queue just after the shutdown has cleared it. */
    private void scheduleAgainst(Runnable shutdown) {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        stage.race(this::trySchedule, shutdown);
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
            stage.ledger.reached(REJECTED);
        }
    }

    /** By default a shutdown keeps the task, and a cancellation leaves it queued. Together they must remove it. */
    private void cancelAgainst(Runnable shutdown) {
        Future<?> future = scheduleFar();
        stage.race(() -> cancel(future), shutdown);
        finish(future);
    }

    /** The task goes back into the queue just after the shutdown has cleared it. */
    private void requeueAgainst(Runnable shutdown) {
        ScheduledFuture<?> future = schedulePeriodic();
        stage.race(shutdown);
        finishPeriodic(future);
    }

    /** Periodic tasks may go on after the shutdown, so only the cancellation ends this one. */
    private void requeueAgainstCancel() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        ScheduledFuture<?> future = schedulePeriodic();
        shutdown();
        stage.race(() -> cancel(future));
        finishPeriodic(future);
    }

    private void policyAgainstShutdown() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> periodic = pool.scheduleWithFixedDelay(stage.job("periodic"), 1, 1, TimeUnit.DAYS);
        Future<?> delayed = scheduleFar();
        stage.race(
                () -> pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false),
                () -> pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false),
                this::shutdown);
        finish(periodic, delayed);
    }

    /** One worker sleeps until the far task is due, and the other stands by. A ends only when B has begun. */
    private void dueTasksWakeSleepers() {
        pool.prestartAllCoreThreads();
        Future<?> far = scheduleFar();
        Job second = stage.job("B");
        Job first = stage.jobUntil("A", second.fate::hasBegun);
        stage.race(() -> {
            stage.execute(pool, first);
            stage.execute(pool, second);
        });
        stage.awaitTasks();
        cancel(far);
        finish(far);
    }

    /** The signal to leave must pass over the worker that is busy, and reach the one that waited for the far task. */
    private void lastCancelFreesIdleWorkers() {
        Gate gate = new Gate();
        Job busy = stage.jobUntil("A", gate);
        stage.execute(pool, busy);
        stage.await(busy.fate::hasBegun, NEVER_STRANDED, "a due task never runs");
        Future<?> far = scheduleFar();
        shutdown();
        stage.race(() -> cancel(far));
        stage.await(() -> stage.roll.liveWorkers() == 1, AS_DOCUMENTED, "an idle worker stays in a drained pool");
        gate.open();
        finish(far);
    }

    private void finishPeriodic(ScheduledFuture<?> future) {
        finish(future);
        // The deadline moves only when a run has ended well, on the way back to the queue.
        if (future.getDelay(TimeUnit.NANOSECONDS) > 0) {
            stage.ledger.reached(QUEUED_AGAIN);
        }
    }

    private void finish(Future<?>... futures) {
        stage.finish(pool);
        for (Future<?> future : futures) {
            if (future.isCancelled()) {
                stage.ledger.reached(CANCELLED);
            }
            stage.ledger.require(
                    future.isDone() || handedBack.stream().anyMatch(future::equals),
                    ONE_FATE,
                    "the pool terminates, and a future is neither completed, cancelled nor handed back");
        }
    }
}
