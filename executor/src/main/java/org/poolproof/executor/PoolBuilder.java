package org.poolproof.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.protocol.Growth;
import org.poolproof.core.protocol.Limits;
import org.poolproof.executor.queue.SegmentedQueue;

/**
 * Builds a pool with options that the constructors lack. Get one from {@link Executors#builder()}. Unless told
 * otherwise, the pool has one worker for each processor, an unbounded queue, a keep-alive time of a minute and an
 * {@link ThreadPoolExecutor.AbortPolicy}.
 */
public final class PoolBuilder {
    private int core = Runtime.getRuntime().availableProcessors();
    private int max = core;
    private Duration keepAlive = Duration.ofMinutes(1);
    private boolean coreTimeOut;
    private @Nullable Integer queueCapacity;
    private @Nullable BlockingQueue<Runnable> queue;
    private @Nullable String threadNamePrefix;
    private @Nullable ThreadFactory threadFactory;
    private RejectedExecutionHandler handler = ThreadPoolExecutor.DEFAULT_HANDLER;
    private Growth growth = Growth.QUEUE_FIRST;
    private @Nullable Duration blockLimit;
    private boolean cancelsDropped;
    private boolean removesOnCancel;
    private boolean skipsMissedRuns;
    private @Nullable TimingListener timingListener;
    private @Nullable BiConsumer<? super Runnable, ? super Throwable> failureListener;
    private @Nullable UnaryOperator<Runnable> decorator;

    PoolBuilder() {}

    /** Sets both the core and the maximum size. */
    public PoolBuilder threads(int size) {
        return threads(size, size);
    }

    /** Sets the core and the maximum size. */
    public PoolBuilder threads(int core, int max) {
        this.core = core;
        this.max = max;
        return this;
    }

    /** Sets how long a worker above the core size waits for a task before it leaves. */
    public PoolBuilder keepAlive(Duration keepAlive) {
        this.keepAlive = requireNonNull(keepAlive, "keepAlive");
        return this;
    }

    /** Applies the keep-alive time to core workers too. */
    public PoolBuilder coreTimeOut() {
        coreTimeOut = true;
        return this;
    }

    /** Bounds the default queue. With 0 a task goes to a worker directly or not at all. */
    public PoolBuilder queueCapacity(int capacity) {
        queueCapacity = capacity;
        return this;
    }

    /** Uses this queue in place of the default one. It must serve no other pool. */
    public PoolBuilder queue(BlockingQueue<Runnable> queue) {
        this.queue = requireNonNull(queue, "queue");
        return this;
    }

    /** Names the threads {@code prefix} followed by 1, 2 and so on. */
    public PoolBuilder threadNamePrefix(String prefix) {
        threadNamePrefix = requireNonNull(prefix, "prefix");
        return this;
    }

    /** Makes the threads with this factory. A name prefix, if there is one, replaces the names that it gives. */
    public PoolBuilder threadFactory(ThreadFactory threadFactory) {
        this.threadFactory = requireNonNull(threadFactory, "threadFactory");
        return this;
    }

    /** Passes rejected tasks to this handler. */
    public PoolBuilder rejectionHandler(RejectedExecutionHandler handler) {
        this.handler = requireNonNull(handler, "handler");
        return this;
    }

    /** Passes rejected tasks to a handler of the JDK's type, which sees the pool as {@link Executors#asJdkPool}. */
    public PoolBuilder rejectionHandler(java.util.concurrent.RejectedExecutionHandler handler, Void... none) {
        return rejectionHandler(JdkView.adapt(handler));
    }

    /** Starts workers up to the maximum size rather than let a task wait. An idle worker is still used first. */
    public PoolBuilder growFirst() {
        growth = Growth.GROW_FIRST;
        return this;
    }

    /**
     * Makes a submitter wait up to {@code limit} for room in a full pool. The task is rejected when the time runs out,
     * when the pool shuts down, or when the submitter is interrupted, which it then still is. Room goes to the
     * submitter that has waited longest, unless a new one takes it first.
     */
    public PoolBuilder blockingSubmit(Duration limit) {
        blockLimit = requireNonNull(limit, "limit");
        return this;
    }

    /** Cancels a future that a built-in rejection policy drops or that {@code shutdownNow} hands back. */
    public PoolBuilder cancelDroppedFutures() {
        cancelsDropped = true;
        return this;
    }

    /**
     * Takes a future out of the queue as it is cancelled, so that its room is free at once. This covers the futures that
     * the pool makes. In a plain pool each such cancellation searches the queue from its head.
     */
    public PoolBuilder removeOnCancel() {
        removesOnCancel = true;
        return this;
    }

    /** Makes a fixed-rate task that has fallen behind run once, and then keep to its times, not run for each it missed. */
    public PoolBuilder skipMissedRuns() {
        skipsMissedRuns = true;
        return this;
    }

    /** Tells the listener how long each task waited and ran. If it throws, the worker's thread is replaced. */
    public PoolBuilder timingListener(TimingListener listener) {
        timingListener = requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Tells the listener of each task that fails, also where a future keeps the exception. It is called on the worker,
     * after {@code afterExecute}, with the task as the hooks see it. If it throws, the worker's thread is replaced.
     */
    public PoolBuilder failureListener(BiConsumer<? super Runnable, ? super Throwable> listener) {
        failureListener = requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Passes each task through {@code decorator} on the submitting thread, and runs the result in its place: the way to
     * carry a context over to the worker. The result must run the task. Hooks, handlers, {@code remove} and
     * {@code shutdownNow} deal in the original tasks; only {@code getQueue} shows wrappers.
     */
    public PoolBuilder taskDecorator(UnaryOperator<Runnable> decorator) {
        this.decorator = requireNonNull(decorator, "decorator");
        return this;
    }

    /**
     * Makes the pool.
     *
     * @throws IllegalArgumentException with the reason, if a value is out of range or the options contradict each other
     */
    public ThreadPoolExecutor build() {
        Limits limits = limits();
        Options options = options();
        BlockingQueue<Runnable> tasks = newQueue();
        boolean unbounded = (long) tasks.remainingCapacity() + tasks.size() >= Integer.MAX_VALUE;
        boolean growsFirst = growth == Growth.GROW_FIRST;
        refuseIf(
                unbounded && !growsFirst && max > Math.max(core, 1),
                "the maximum size would never be reached, because the queue is unbounded: bound it, or use growFirst");
        refuseIf(growsFirst && core == max, "growFirst needs a maximum size above the core size");
        refuseIf(
                growsFirst && WaitingRoom.isHandOff(tasks),
                "growFirst needs a queue that holds tasks: a pool with a direct hand-off always grows first");
        refuseIf(unbounded && blockLimit != null, "blockingSubmit would never wait, because the queue is unbounded");
        refuseIf(skipsMissedRuns, "skipMissedRuns applies only to a scheduled pool");
        boolean sorts = tasks instanceof PriorityBlockingQueue<?> || tasks instanceof DelayQueue<?>;
        refuseIf(sorts && decorator != null, "a taskDecorator would hide the tasks from a queue that sorts them");
        refuseIf(sorts && timingListener != null, "a timingListener would hide the tasks from a queue that sorts them");
        return new ThreadPoolExecutor(limits, tasks, newThreadFactory(), handler, options);
    }

    /**
     * Makes a scheduled pool. The task decorator is applied once to a periodic task, and its result serves every run.
     *
     * @throws IllegalArgumentException with the reason, if a value is out of range or an option has no meaning for a
     *     pool whose tasks all wait in one unbounded queue
     */
    public ScheduledThreadPoolExecutor buildScheduled() {
        Limits given = limits();
        refuseIf(queue != null, "a scheduled pool cannot use a given queue: it needs its own, sorted by deadline");
        refuseIf(queueCapacity != null, "queueCapacity does not apply to a scheduled pool, whose queue is unbounded");
        refuseIf(blockLimit != null, "blockingSubmit would never wait, because a scheduled pool's queue is unbounded");
        refuseIf(growth == Growth.GROW_FIRST, "growFirst does not apply to a scheduled pool, which queues every task");
        refuseIf(
                max > Math.max(core, 1),
                "the maximum size would never be reached, because a scheduled pool keeps to its core size");
        // As with the constructors, no maximum stands in the way of a later setCorePoolSize.
        Limits limits = new Limits(core, Integer.MAX_VALUE, given.keepAliveNanos(), coreTimeOut);
        return new ScheduledThreadPoolExecutor(limits, new ScheduledQueue(), newThreadFactory(), handler, options());
    }

    private Limits limits() {
        return LimitChecks.checked(core, max, TimeUnit.NANOSECONDS.convert(keepAlive), coreTimeOut);
    }

    private Options options() {
        long blockNanos = blockLimit == null ? 0 : TimeUnit.NANOSECONDS.convert(blockLimit);
        refuseIf(blockLimit != null && blockNanos <= 0, "blockingSubmit needs a time limit above 0");
        return new Options(
                growth,
                blockNanos,
                cancelsDropped,
                removesOnCancel,
                skipsMissedRuns,
                timingListener,
                failureListener,
                decorator);
    }

    private BlockingQueue<Runnable> newQueue() {
        if (queueCapacity == null) {
            return queue != null ? queue : new SegmentedQueue<>();
        }
        refuseIf(queue != null, "queueCapacity applies to the default queue, and a queue was given");
        refuseIf(queueCapacity < 0, "the queue capacity is negative");
        return queueCapacity == 0 ? new SynchronousQueue<>() : new SegmentedQueue<>(queueCapacity);
    }

    private ThreadFactory newThreadFactory() {
        ThreadFactory factory =
                threadFactory != null ? threadFactory : java.util.concurrent.Executors.defaultThreadFactory();
        String prefix = threadNamePrefix;
        if (prefix == null) {
            return factory;
        }
        AtomicLong made = new AtomicLong();
        return body -> {
            Thread thread = factory.newThread(body);
            if (thread != null) {
                thread.setName(prefix + made.incrementAndGet());
            }
            return thread;
        };
    }

    private static void refuseIf(boolean senseless, String reason) {
        if (senseless) {
            throw new IllegalArgumentException(reason);
        }
    }
}
