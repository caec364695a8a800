package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A delayed task and its future. A pool may hold millions, so what only a periodic task needs is in the subclass. */
@SuppressWarnings("ReferenceEquality") // Tasks and queues are told apart by identity.
class ScheduledTask<V extends @Nullable Object> extends PoolTask<V> implements RunnableScheduledFuture<V> {
    private static final VarHandle DEADLINE;

    static {
        try {
            DEADLINE = MethodHandles.lookup().findVarHandle(ScheduledTask.class, "deadline", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Scheduler scheduler;

    /** The caller's task, if that is itself a future, as with {@code invokeAll}. It must not outlive this one. */
    private final @Nullable Runnable carried;

    volatile long deadline;

    // Set before the task is first queued, and null where they would be the task itself.
    private @Nullable RunnableScheduledFuture<?> wrapper;
    private @Nullable Runnable decorated;

    // Written under the timer queue's lock.
    int slot = DeadlineHeap.ABSENT;
    long sequence;
    boolean barred;

    /** The thread that last queued this task for another run. Written before the task is queued. */
    @Nullable
    Thread returnedBy;

    ScheduledTask(Scheduler scheduler, Callable<V> callable, long delay) {
        super(callable);
        this.scheduler = scheduler;
        carried = null;
        setFirstDeadline(delay);
    }

    @SuppressWarnings("NullAway") // The future of a Runnable has no result.
    ScheduledTask(Scheduler scheduler, Runnable runnable, long delay) {
        super(runnable, null);
        this.scheduler = scheduler;
        carried = isFuture(runnable) ? runnable : null;
        setFirstDeadline(delay);
    }

    private void setFirstDeadline(long delay) {
        // Queueing publishes the task, so this write needs no fence.
        DEADLINE.setRelease(this, TimerQueue.later(scheduler.timers.now(), Math.max(delay, 0)));
    }

    boolean belongsTo(TimerQueue timers) {
        return scheduler.timers == timers;
    }

    /** Records what {@code decorateTask} made of this task. */
    void showAs(RunnableScheduledFuture<?> shown) {
        if (shown != this) {
            wrapper = shown;
        }
    }

    /** Records what the builder's task decorator made of this task. */
    void runThrough(Runnable decorated) {
        this.decorated = decorated;
    }

    /** What callers, hooks and handlers see of this task. */
    RunnableScheduledFuture<?> shown() {
        RunnableScheduledFuture<?> shown = wrapper;
        return shown == null ? this : shown;
    }

    /** The future that tells how a run went. */
    Runnable outcome() {
        return carried instanceof Future<?> future && future.isDone() ? carried : shown();
    }

    /** When the task should leave the queue: at its deadline, unless its wrapper reports a delay of its own. */
    long dueTime() {
        long own = deadline;
        RunnableScheduledFuture<?> shown = wrapper;
        if (shown == null) {
            return own;
        }
        long before = scheduler.timers.now();
        long delay = shown.getDelay(NANOSECONDS);
        long after = scheduler.timers.now();
        // Adding a forwarded delay to another reading of the clock would shuffle tasks with close deadlines.
        boolean forwarded = own - after <= delay && delay <= own - before;
        return forwarded ? own : TimerQueue.later(after, delay);
    }

    /** Is called by the worker that took this task. Returns what that worker must run. */
    Runnable beginRun() {
        Runnable body = decorated;
        return body == null ? shown() : body;
    }

    /** Is called by the same worker after the hooks. Says whether it must queue the task again. */
    boolean endRun() {
        return false;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (cancelled) {
            scheduler.removeIfUnwanted(this);
        }
        return cancelled;
    }

    @Override
    void fail(Throwable failure) {
        super.fail(failure);
        if (carried != null) {
            PoolTask.fail(carried, failure);
        }
        abandon();
    }

    @Override
    void abandon() {
        try {
            if (carried != null) {
                PoolTask.cancel(carried);
            }
            if (wrapper != null) {
                wrapper.cancel(false);
            }
        } finally {
            cancel(false);
        }
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(deadline - scheduler.timers.now(), NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> task && task.scheduler == scheduler) {
            int byDeadline = task == this ? 0 : Long.compare(deadline, task.deadline);
            return byDeadline != 0 ? byDeadline : Long.compare(sequence, task.sequence);
        }
        return other == wrapper ? 0 : Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
    }
}
