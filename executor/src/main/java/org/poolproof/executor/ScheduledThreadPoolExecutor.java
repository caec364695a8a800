package org.poolproof.executor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.RunState;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Limits;
import org.poolproof.executor.PeriodicTask.Repeat;

/**
 * A pool for delayed and periodic tasks that stands in for {@link java.util.concurrent.ScheduledThreadPoolExecutor} by
 * a change of imports.
 *
 * <p>Every task passes through one unbounded queue, so the pool has up to its core size of workers, or one if that is
 * 0, and the maximum size plays no part. Tasks start in order of deadline, and then of submission. The runs of a
 * periodic task never overlap, and each sees what the one before it did.
 *
 * <p>Every future that the pool returns is in the end completed, cancelled, or handed back by {@link #shutdownNow},
 * unless a caller takes it out of the queue.
 */
public class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {
    private static final long KEEP_ALIVE_NANOS = MILLISECONDS.toNanos(10);

    final Scheduler scheduler;

    /** Makes a pool with the JDK's default thread factory and an {@link ThreadPoolExecutor.AbortPolicy}. */
    public ScheduledThreadPoolExecutor(int corePoolSize) {
        this(corePoolSize, DEFAULT_HANDLER);
    }

    /** Makes a pool with an {@link ThreadPoolExecutor.AbortPolicy}. */
    public ScheduledThreadPoolExecutor(int corePoolSize, ThreadFactory threadFactory) {
        this(corePoolSize, threadFactory, DEFAULT_HANDLER);
    }

    /** Makes a pool with the JDK's default thread factory, and a handler of the JDK's type. */
    public ScheduledThreadPoolExecutor(
            int corePoolSize, java.util.concurrent.RejectedExecutionHandler handler, Void... none) {
        this(corePoolSize, JdkView.adapt(handler));
    }

    /** Makes a pool with a handler of the JDK's type, which sees the pool as {@link Executors#asJdkPool}. */
    public ScheduledThreadPoolExecutor(
            int corePoolSize,
            ThreadFactory threadFactory,
            java.util.concurrent.RejectedExecutionHandler handler,
            Void... none) {
        this(corePoolSize, threadFactory, JdkView.adapt(handler));
    }

    /** Makes a pool with the JDK's default thread factory. */
    public ScheduledThreadPoolExecutor(int corePoolSize, RejectedExecutionHandler handler) {
        this(corePoolSize, java.util.concurrent.Executors.defaultThreadFactory(), handler);
    }

    /**
     * Makes a pool. It has no worker until the first task or prestart.
     *
     * @throws IllegalArgumentException if the size is negative
     * @throws NullPointerException if any argument is null
     */
    public ScheduledThreadPoolExecutor(
            int corePoolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        this(
                LimitChecks.checked(corePoolSize, Integer.MAX_VALUE, KEEP_ALIVE_NANOS, false),
                new ScheduledQueue(),
                threadFactory,
                handler,
                Options.NONE);
    }

    ScheduledThreadPoolExecutor(
            Limits limits,
            ScheduledQueue queue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            Options options) {
        super(limits, queue, threadFactory, handler, options);
        scheduler = new Scheduler(queue.timers, protocol, counters);
        scheduler.removesOnCancel = options.removesOnCancel();
    }

    @Override
    final PoolHost newHost(BlockingQueue<Runnable> queue) {
        return new ScheduledHost(this, (ScheduledQueue) queue);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        ScheduledTask<@Nullable Void> own =
                new ScheduledTask<>(scheduler, requireNonNull(task, "task"), unit.toNanos(delay));
        return enqueue(own, decorateTask(task, own));
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        ScheduledTask<V> own = new ScheduledTask<>(scheduler, requireNonNull(task, "task"), unit.toNanos(delay));
        return enqueue(own, decorateTask(task, own));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        Repeat repeat = options.skipsMissedRuns() ? Repeat.FROM_LATEST_DEADLINE : Repeat.FROM_DEADLINE;
        return schedulePeriodic(task, unit.toNanos(initialDelay), repeat, unit.toNanos(period));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return schedulePeriodic(task, unit.toNanos(initialDelay), Repeat.FROM_END_OF_RUN, unit.toNanos(delay));
    }

    private ScheduledFuture<?> schedulePeriodic(Runnable task, long delay, Repeat repeat, long period) {
        PeriodicTask own = new PeriodicTask(scheduler, requireNonNull(task, "task"), delay, repeat, period);
        return enqueue(own, decorateTask(task, own));
    }

    private <V extends @Nullable Object> ScheduledFuture<V> enqueue(
            ScheduledTask<V> task, RunnableScheduledFuture<V> shown) {
        task.showAs(requireNonNull(shown, "decorateTask returned null"));
        UnaryOperator<Runnable> decorator = options.decorator();
        if (decorator != null) {
            task.runThrough(requireNonNull(decorator.apply(shown), "the task decorator returned null"));
        }
        Attempt attempt = Attempt.REFUSED;
        try {
            attempt = protocol.enqueue(task, RunState.RUNNING);
        } finally {
            if (attempt != Attempt.SUCCEEDED) {
                counters.rejected.incrementAndGet();
            }
        }
        if (attempt != Attempt.SUCCEEDED) {
            reject(shown);
        }
        return shown;
    }

    /**
     * Schedules the task with no delay. The queue and the hooks see a future in its place, and that future keeps what
     * the task throws: only a {@link PoolBuilder#failureListener} hears of it.
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The caller asked for no future.
    public void execute(Runnable task) {
        schedule(task, 0, NANOSECONDS);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return schedule(java.util.concurrent.Executors.callable(task, result), 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, NANOSECONDS);
    }

    /**
     * Lets a subclass put a future of its own in the place of {@code task}: in the queue, in the hooks and in the
     * caller's hands. The pool reads the result's delay each time it queues it, and does not call its {@code compareTo}.
     */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Runnable runnable, RunnableScheduledFuture<V> task) {
        return task;
    }

    /** As {@link #decorateTask(Runnable, RunnableScheduledFuture)}, for a task with a result. */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Callable<V> callable, RunnableScheduledFuture<V> task) {
        return task;
    }

    /**
     * Rejects new tasks from now on, and cancels those that the two after-shutdown policies rule out. By default delayed
     * tasks still run, each at its time, and periodic tasks are cancelled.
     */
    @Override
    public void shutdown() {
        super.shutdown();
        scheduler.sweep();
    }

    /** Sets whether periodic tasks go on after {@link #shutdown}, until this is turned off. It is off at first. */
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        scheduler.keepsPeriodic = value;
        scheduler.sweep();
    }

    /** Whether periodic tasks go on after {@link #shutdown}. */
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return scheduler.keepsPeriodic;
    }

    /** Sets whether one-off tasks that are not yet due at {@link #shutdown} still run. It is on at first. */
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        scheduler.keepsDelayed = value;
        scheduler.sweep();
    }

    /** Whether one-off tasks that are not yet due at {@link #shutdown} still run. */
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return scheduler.keepsDelayed;
    }

    /**
     * Sets whether cancelling a task takes it out of the queue, where it otherwise stays until it is due. It is off at
     * first. After a shutdown, cancelled tasks always leave.
     */
    public void setRemoveOnCancelPolicy(boolean value) {
        scheduler.removesOnCancel = value;
    }

    /** Whether cancelling a task takes it out of the queue. */
    public boolean getRemoveOnCancelPolicy() {
        return scheduler.removesOnCancel;
    }

    @Override
    final Object queuedFormOf(Runnable task) {
        return task;
    }

    @Override
    public void purge() {
        scheduler.purge();
        protocol.afterRemoval();
    }
}
