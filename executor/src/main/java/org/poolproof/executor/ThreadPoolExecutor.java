package org.poolproof.executor;

import static java.util.Objects.requireNonNull;
import static org.poolproof.executor.LimitChecks.checked;

import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.Ctl;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Limits;
import org.poolproof.core.protocol.Protocol;
import org.poolproof.core.protocol.WorkerSet;
import org.poolproof.executor.queue.SegmentedQueue;

/**
 * A thread pool that stands in for {@link java.util.concurrent.ThreadPoolExecutor} by a change of imports.
 *
 * <p>A task goes to a new worker while there are fewer than the core size, then to the queue, then to a new worker up
 * to the maximum size, and then to the rejection handler. Workers above the core size leave after the keep-alive time.
 * {@link PoolBuilder} offers other policies. Sizes above {@link Ctl#CAPACITY} act as {@code CAPACITY}.
 *
 * <p>A task whose submission returns normally, without going to the handler, is run, handed back by {@link
 * #shutdownNow} or removed by a caller. A task whose submission throws is not run.
 */
public class ThreadPoolExecutor extends AbstractExecutorService {
    static final RejectedExecutionHandler DEFAULT_HANDLER = new AbortPolicy();

    static {
        Linkage.prepare();
    }

    final Protocol protocol;
    final Options options;
    final TaskCounters counters = new TaskCounters();
    final AtomicReference<@Nullable JdkView> jdkView = new AtomicReference<>();
    private final BlockingQueue<Runnable> queue;
    private final @Nullable WaitingRoom room;
    private volatile ThreadFactory threadFactory;
    private volatile RejectedExecutionHandler handler;

    /** Makes a pool with the JDK's default thread factory and an {@link AbortPolicy}. */
    public ThreadPoolExecutor(
            int corePoolSize, int maximumPoolSize, long keepAliveTime, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, queue, DEFAULT_HANDLER);
    }

    /** Makes a pool with an {@link AbortPolicy}. */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> queue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, queue, threadFactory, DEFAULT_HANDLER);
    }

    /** Makes a pool with the JDK's default thread factory, and a handler of the JDK's type. */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> queue,
            java.util.concurrent.RejectedExecutionHandler handler,
            Void... none) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, queue, JdkView.adapt(handler));
    }

    /** Makes a pool with a handler of the JDK's type, which sees the pool as {@link Executors#asJdkPool}. */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> queue,
            ThreadFactory threadFactory,
            java.util.concurrent.RejectedExecutionHandler handler,
            Void... none) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, queue, threadFactory, JdkView.adapt(handler));
    }

    /** Makes a pool with the JDK's default thread factory. */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> queue,
            RejectedExecutionHandler handler) {
        this(
                corePoolSize,
                maximumPoolSize,
                keepAliveTime,
                unit,
                queue,
                java.util.concurrent.Executors.defaultThreadFactory(),
                handler);
    }

    /**
     * Makes a pool. It has no worker until the first task or prestart.
     *
     * @throws IllegalArgumentException unless {@code 0 <= core <= maximum}, {@code maximum >= 1} and the time is not
     *     negative
     * @throws NullPointerException if any argument is null
     */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> queue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        this(
                checked(corePoolSize, maximumPoolSize, unit.toNanos(keepAliveTime), false),
                queue,
                threadFactory,
                handler,
                Options.NONE);
    }

    ThreadPoolExecutor(
            Limits limits,
            BlockingQueue<Runnable> queue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            Options options) {
        this.queue = requireNonNull(queue, "queue");
        this.threadFactory = requireNonNull(threadFactory, "threadFactory");
        this.handler = requireNonNull(handler, "handler");
        this.options = options;
        room = options.blockNanos() > 0 ? new WaitingRoom(this, queue, options.blockNanos()) : null;
        protocol = new Protocol(queue, newHost(queue), options.growth(), limits);
    }

    /** Is called by the constructor, before a subclass has its fields. */
    PoolHost newHost(BlockingQueue<Runnable> queue) {
        return new PoolHost(this, queue, counters, room, options);
    }

    /**
     * Has the task run on a worker, or passes it to the rejection handler. If the task needs a new thread and making
     * one throws, so does this method, and the task is not run.
     */
    @Override
    public void execute(Runnable task) {
        Runnable queued = decorate(requireNonNull(task, "task"));
        Attempt attempt = Attempt.REFUSED;
        try {
            attempt = protocol.submit(queued);
            if (attempt == Attempt.REFUSED && room != null) {
                attempt = room.resubmit(queued);
            }
        } finally {
            if (attempt != Attempt.SUCCEEDED) {
                counters.rejected.incrementAndGet();
            }
        }
        if (attempt != Attempt.SUCCEEDED) {
            reject(task);
        }
    }

    private Runnable decorate(Runnable task) {
        if (!options.wrapsTasks()) {
            return task;
        }
        UnaryOperator<Runnable> decorator = options.decorator();
        Runnable body =
                decorator == null ? task : requireNonNull(decorator.apply(task), "the task decorator returned null");
        return new DecoratedTask(task, body, options.timingListener() == null ? 0 : System.nanoTime());
    }

    final void reject(Runnable task) {
        handler.rejectedExecution(task, this);
    }

    /** Says that a task will never be run by this pool. */
    final void drop(Runnable task) {
        if (options.cancelsDropped()) {
            PoolTask.cancel(task);
        }
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return options.removesOnCancel() ? new SelfRemovingTask<>(this, callable) : new PoolTask<>(callable);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return options.removesOnCancel()
                ? new SelfRemovingTask<>(this, Executors.callable(runnable, value))
                : new PoolTask<>(runnable, value);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try {
            return new FirstResult<>(this, tasks).await(Long.MAX_VALUE);
        } catch (TimeoutException e) {
            throw new AssertionError("292 years have passed", e);
        }
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new FirstResult<>(this, tasks).await(unit.toNanos(timeout));
    }

    /** Rejects new tasks from now on, and lets accepted ones finish. Does not wait for them. */
    @Override
    public void shutdown() {
        protocol.shutdown();
    }

    /** Rejects new tasks from now on, interrupts the running ones, and returns the queued ones, in queue order. */
    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> handedBack = protocol.shutdownNow();
        for (int i = 0; i < handedBack.size(); i++) {
            Runnable task = DecoratedTask.originalOf(handedBack.get(i));
            handedBack.set(i, task);
            counters.countHandedBack(task, options.cancelsDropped());
            drop(task);
        }
        return handedBack;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return protocol.awaitTermination(unit.toNanos(timeout));
    }

    @Override
    public boolean isShutdown() {
        return Ctl.runStateOf(protocol.word()) != Ctl.RUNNING;
    }

    /** Whether the pool has been shut down and has not yet terminated. */
    public boolean isTerminating() {
        int state = Ctl.runStateOf(protocol.word());
        return state != Ctl.RUNNING && state != Ctl.TERMINATED;
    }

    @Override
    public boolean isTerminated() {
        return Ctl.runStateOf(protocol.word()) == Ctl.TERMINATED;
    }

    /**
     * Changes both sizes at once, so that their order cannot matter. Surplus workers leave when they are next idle,
     * those above the core size after the keep-alive time. A larger core size starts workers for queued tasks,
     * and so does a larger maximum if the queue is full.
     *
     * @throws IllegalArgumentException unless {@code 0 <= core <= maximum} and {@code maximum >= 1}
     */
    public void resize(int corePoolSize, int maximumPoolSize) {
        protocol.changeLimits(old -> checked(corePoolSize, maximumPoolSize, old.keepAliveNanos(), old.coreTimeOut()));
    }

    /** As {@link #resize}, keeping the maximum size. */
    public void setCorePoolSize(int corePoolSize) {
        protocol.changeLimits(old -> checked(corePoolSize, old.max(), old.keepAliveNanos(), old.coreTimeOut()));
    }

    /** As {@link #resize}, keeping the core size. */
    public void setMaximumPoolSize(int maximumPoolSize) {
        protocol.changeLimits(old -> checked(old.core(), maximumPoolSize, old.keepAliveNanos(), old.coreTimeOut()));
    }

    /**
     * Sets how long a worker that may time out waits for a task.
     *
     * @throws IllegalArgumentException if the time is negative, or is 0 while core time-out is on
     */
    public void setKeepAliveTime(long time, TimeUnit unit) {
        long nanos = unit.toNanos(time);
        protocol.changeLimits(old -> checked(old.core(), old.max(), nanos, old.coreTimeOut()));
    }

    /**
     * Sets whether the keep-alive time applies to core workers too.
     *
     * @throws IllegalArgumentException if it is turned on while the keep-alive time is 0
     */
    public void allowCoreThreadTimeOut(boolean value) {
        protocol.changeLimits(old -> checked(old.core(), old.max(), old.keepAliveNanos(), value));
    }

    /** The core size, as it was set. */
    public int getCorePoolSize() {
        return protocol.limits().core();
    }

    /** The maximum size, as it was set. */
    public int getMaximumPoolSize() {
        return protocol.limits().max();
    }

    /** The keep-alive time, rounded down to {@code unit}. */
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(protocol.limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
    }

    /** Whether the keep-alive time applies to core workers too. */
    public boolean allowsCoreThreadTimeOut() {
        return protocol.limits().coreTimeOut();
    }

    /** Starts one idle worker if the pool is below its core size, and says whether it did. */
    public boolean prestartCoreThread() {
        return protocol.prestart();
    }

    /** Starts idle workers up to the core size, and returns how many. */
    public int prestartAllCoreThreads() {
        int started = 0;
        while (protocol.prestart()) {
            started++;
        }
        return started;
    }

    /** The factory of the pool's next thread. */
    public ThreadFactory getThreadFactory() {
        return threadFactory;
    }

    /** Sets the factory for threads that are made from now on. */
    public void setThreadFactory(ThreadFactory threadFactory) {
        this.threadFactory = requireNonNull(threadFactory, "threadFactory");
    }

    /** The handler of the next rejected task. */
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return handler;
    }

    /** Sets the handler for tasks that are rejected from now on. */
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        this.handler = requireNonNull(handler, "handler");
    }

    /** Sets a handler of the JDK's type, which sees the pool as {@link Executors#asJdkPool}. */
    public void setRejectedExecutionHandler(java.util.concurrent.RejectedExecutionHandler handler, Void... none) {
        setRejectedExecutionHandler(JdkView.adapt(handler));
    }

    /** The live queue, for monitoring. The pool's promises do not cover a task that is put into it directly. */
    public BlockingQueue<Runnable> getQueue() {
        return queue;
    }

    /** Takes a task out of the queue, and says whether it was there. A submitted task is queued as its future. */
    public boolean remove(Runnable task) {
        return removeQueued(task);
    }

    final boolean removeQueued(Runnable task) {
        boolean removed = queue.remove(queuedFormOf(task));
        if (removed) {
            counters.countRemoved(DecoratedTask.originalOf(task));
        }
        protocol.afterRemoval();
        return removed;
    }

    /** What the queue's {@code remove} must be given to find a task that a caller names. */
    Object queuedFormOf(Runnable task) {
        return options.wrapsTasks() && task != null ? new DecoratedTask.Match(task) : task;
    }

    /** Takes the cancelled futures out of the queue, which would otherwise hold them until their turn. */
    public void purge() {
        if (queue instanceof SegmentedQueue<Runnable> own) {
            own.removeEach(
                    queued -> PoolTask.isCancelled(DecoratedTask.originalOf(queued)),
                    queued -> counters.countCancelled(DecoratedTask.originalOf(queued)));
        } else {
            purgeForeignQueue();
        }
        protocol.afterRemoval();
    }

    /** Another's queue does not say which of the tasks that it was told to remove were still there. */
    private void purgeForeignQueue() {
        try {
            queue.removeIf(this::countIfCancelled);
        } catch (ConcurrentModificationException failFastIterator) {
            List.copyOf(queue).stream().filter(this::countIfCancelled).forEach(queue::remove);
        }
    }

    private boolean countIfCancelled(Runnable queued) {
        Runnable task = DecoratedTask.originalOf(queued);
        boolean cancelled = PoolTask.isCancelled(task);
        if (cancelled) {
            counters.countCancelled(task);
        }
        return cancelled;
    }

    /** The number of workers. Like every statistic, it is read without a lock. */
    public int getPoolSize() {
        return protocol.workers().size();
    }

    /** The number of workers that hold a task. */
    public int getActiveCount() {
        return protocol.workers().busy();
    }

    /** The most workers that the pool ever had at once. */
    public int getLargestPoolSize() {
        return protocol.workers().largest();
    }

    /** The completed, active and queued tasks together. It is exact only while no task is moving between them. */
    public long getTaskCount() {
        WorkerSet workers = protocol.workers();
        return workers.completed() + workers.busy() + queue.size();
    }

    /** The tasks that workers are done with, failed and cancelled ones too. It never decreases. */
    public long getCompletedTaskCount() {
        return protocol.workers().completed();
    }

    /** The pool's state, sizes and counts, with failed, cancelled and rejected tasks told apart. */
    public PoolSnapshot snapshot() {
        return new PoolSnapshot(protocol, queue.size(), counters);
    }

    @Override
    public String toString() {
        WorkerSet workers = protocol.workers();
        String state = isTerminated() ? "Terminated" : isShutdown() ? "Shutting down" : "Running";
        return super.toString() + "[" + state + ", pool size = " + workers.size() + ", active threads = "
                + workers.busy() + ", queued tasks = " + queue.size() + ", completed tasks = " + workers.completed()
                + "]";
    }

    /**
     * Is called on the worker before each task. If it throws, the task is not run, a submitted task's future fails
     * with the exception, and the worker's thread is replaced.
     */
    protected void beforeExecute(Thread thread, Runnable task) {}

    /**
     * Is called on the worker after each task that was started, with what it threw or null. A future keeps its task's
     * exception to itself.
     */
    protected void afterExecute(Runnable task, @Nullable Throwable thrown) {}

    /** Is called once, when the pool has shut down and its last worker has left, before any waiter wakes. */
    protected void terminated() {}

    /** Throws {@link RejectedExecutionException}. The default. */
    public static class AbortPolicy implements RejectedExecutionHandler {
        /** Makes the policy. */
        public AbortPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            throw new RejectedExecutionException("Task " + task + " rejected from " + executor);
        }
    }

    /**
     * Runs the task on the submitting thread, or drops it if the pool is shut down. If the task is a future that is
     * cancelled while it runs, the submitter does not keep the interrupt.
     */
    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        /** Makes the policy. */
        public CallerRunsPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown()) {
                executor.drop(task);
                return;
            }
            boolean ownInterrupt = Thread.currentThread().isInterrupted();
            boolean cancelledBefore = PoolTask.isCancelled(task);
            task.run();
            if (!ownInterrupt && !cancelledBefore && PoolTask.isCancelled(task)) {
                Thread.interrupted();
            }
        }
    }

    /** Drops the task. */
    public static class DiscardPolicy implements RejectedExecutionHandler {
        /** Makes the policy. */
        public DiscardPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            executor.drop(task);
        }
    }

    /**
     * Drops the head of the queue and submits the task again. It drops the task itself if the pool is shut down, or if
     * it has neither a worker nor a queued task, since then it was a thread that was lacking and not room.
     */
    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        /** Makes the policy. */
        public DiscardOldestPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown()
                    || (executor.getPoolSize() == 0 && executor.getQueue().isEmpty())) {
                executor.drop(task);
                return;
            }
            // The oldest task takes the new one's place in the count of rejections.
            Runnable oldest = executor.getQueue().poll();
            if (oldest == null) {
                executor.counters.rejected.decrementAndGet();
            } else {
                executor.drop(DecoratedTask.originalOf(oldest));
                executor.protocol.afterRemoval();
            }
            executor.execute(task);
        }
    }
}
