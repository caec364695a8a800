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
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.ScriptedTask;
import org.poolproof.lincheck.harness.WatchedPool;

/**
 * Races on the scheduled pool. Lincheck's clock stands still, so a task with no delay is due and any other never is: a
 * far task that is left in the queue keeps the pool from terminating.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every future is kept, and judged at the end.
final class ScheduledRaces {
    private final Harness harness;
    private final ScheduledThreadPoolExecutor pool;
    private final List<Runnable> handedBack = new ArrayList<>();

    /** Lincheck does not switch threads inside this queue. */
    private final Queue<Future<?>> futures = new ConcurrentLinkedQueue<>();

    private @Nullable ScheduledFuture<?> daily;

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
        return Race.onPool("scheduled-" + name, usual, harness -> new ScheduledRaces(harness, core).play(script));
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

    private Future<?> scheduleFar() {
        harness.ledger.tell("schedules a task for tomorrow");
        Future<?> future = pool.schedule(harness.task("far"), 1, TimeUnit.DAYS);
        futures.add(future);
        return future;
    }

    /** A task that is due now, and then never again. */
    private Future<?> schedulePeriodic() {
        harness.ledger.tell("schedules a daily task, due now");
        daily = pool.scheduleAtFixedRate(harness.task("periodic"), 0, 1, TimeUnit.DAYS);
        futures.add(daily);
        return daily;
    }

    /** The task enters the queue just after the shutdown has cleared it. */
    private void scheduleAgainst(Runnable shutdown) {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        harness.race(this::trySchedule, shutdown);
    }

    private void trySchedule() {
        try {
            scheduleFar();
        } catch (RejectedExecutionException e) {
            harness.ledger.reached(REJECTED);
        }
    }

    /** By default a shutdown keeps the task, and a cancellation leaves it queued. Together they must remove it. */
    private void cancelAgainst(Runnable shutdown) {
        Future<?> future = scheduleFar();
        harness.race(() -> cancel(future), shutdown);
    }

    /** The task goes back into the queue just after the shutdown has cleared it. */
    private void requeueAgainst(Runnable shutdown) {
        schedulePeriodic();
        harness.race(shutdown);
    }

    /** Periodic tasks may go on after the shutdown, so only the cancellation ends this one. */
    private void requeueAgainstCancel() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> future = schedulePeriodic();
        shutdown();
        harness.race(() -> cancel(future));
    }

    private void policyAgainstShutdown() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        futures.add(pool.scheduleWithFixedDelay(harness.task("periodic"), 1, 1, TimeUnit.DAYS));
        scheduleFar();
        harness.race(
                () -> pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false),
                () -> pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false),
                this::shutdown);
    }

    /** One worker sleeps until the far task is due, and the other stands by. A ends only when B has begun. */
    private void dueTasksWakeSleepers() {
        pool.prestartAllCoreThreads();
        Future<?> far = scheduleFar();
        ScriptedTask second = harness.task("B");
        ScriptedTask first = harness.taskUntil("A", second::hasBegun);
        harness.race(() -> {
            harness.execute(pool, first);
            harness.execute(pool, second);
        });
        harness.awaitTasks();
        cancel(far);
    }

    /** The signal to leave must pass over the worker that is busy, and reach the one that waited for the far task. */
    private void lastCancelFreesIdleWorkers() {
        ScriptedTask busy = harness.heldTask("A");
        harness.execute(pool, busy);
        harness.await(busy::hasBegun, NEVER_STRANDED, "a due task never runs");
        Future<?> far = scheduleFar();
        shutdown();
        harness.race(() -> cancel(far));
        harness.await(() -> harness.table.liveWorkers() == 1, AS_DOCUMENTED, "an idle worker stays in a drained pool");
    }

    /** Plays the script, and judges the pool and every future that it gave out. */
    private void play(Consumer<ScheduledRaces> script) {
        script.accept(this);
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
        // The deadline moves only when a run has ended well, on the way back to the queue.
        if (daily != null && daily.getDelay(TimeUnit.NANOSECONDS) > 0) {
            harness.ledger.reached(QUEUED_AGAIN);
        }
    }
}
