package org.poolproof.executor;

import static java.util.Objects.requireNonNull;

import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.queue.SegmentedQueue;

/** Factories for the usual pools, standing in for {@link java.util.concurrent.Executors}. */
public final class Executors {
    private Executors() {}

    /** Starts building a pool with options that the constructors lack. */
    public static PoolBuilder builder() {
        return new PoolBuilder();
    }

    /** A {@link ThreadPoolExecutor} with a fixed number of workers and an unbounded queue. */
    public static ExecutorService newFixedThreadPool(int threads) {
        return newFixedThreadPool(threads, defaultThreadFactory());
    }

    /** As {@link #newFixedThreadPool(int)}, with threads from {@code factory}. */
    public static ExecutorService newFixedThreadPool(int threads, ThreadFactory factory) {
        return new ThreadPoolExecutor(threads, threads, 0, TimeUnit.NANOSECONDS, new SegmentedQueue<>(), factory);
    }

    /** A {@link ThreadPoolExecutor} that starts a worker whenever none is idle, and keeps idle ones for a minute. */
    public static ExecutorService newCachedThreadPool() {
        return newCachedThreadPool(defaultThreadFactory());
    }

    /** As {@link #newCachedThreadPool()}, with threads from {@code factory}. */
    public static ExecutorService newCachedThreadPool(ThreadFactory factory) {
        return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), factory);
    }

    /**
     * An executor that runs its tasks one at a time, in order, and cannot be reconfigured. It shuts down if it becomes
     * unreachable.
     */
    public static ExecutorService newSingleThreadExecutor() {
        return newSingleThreadExecutor(defaultThreadFactory());
    }

    /** As {@link #newSingleThreadExecutor()}, with threads from {@code factory}. */
    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) {
        ExecutorService pool = newFixedThreadPool(1, factory);
        ExecutorService handle = unconfigurableExecutorService(pool);
        ShutdownWhenUnreachable.watch(handle, pool);
        return handle;
    }

    /** A {@link ScheduledThreadPoolExecutor} with this core size. */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize) {
        return new ScheduledThreadPoolExecutor(corePoolSize);
    }

    /** As {@link #newScheduledThreadPool(int)}, with threads from {@code factory}. */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize, ThreadFactory factory) {
        return new ScheduledThreadPoolExecutor(corePoolSize, factory);
    }

    /**
     * A scheduled executor that runs its tasks one at a time and cannot be reconfigured. Its periodic tasks go on even
     * if it becomes unreachable.
     */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
        return newSingleThreadScheduledExecutor(defaultThreadFactory());
    }

    /** As {@link #newSingleThreadScheduledExecutor()}, with threads from {@code factory}. */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory factory) {
        return unconfigurableScheduledExecutorService(newScheduledThreadPool(1, factory));
    }

    /** A view of the executor that has the methods of the interface and no others. */
    public static ExecutorService unconfigurableExecutorService(ExecutorService executor) {
        return java.util.concurrent.Executors.unconfigurableExecutorService(executor);
    }

    /** A view of the scheduled executor that has the methods of the interface and no others. */
    public static ScheduledExecutorService unconfigurableScheduledExecutorService(ScheduledExecutorService executor) {
        return java.util.concurrent.Executors.unconfigurableScheduledExecutorService(executor);
    }

    /**
     * The pool as a {@link java.util.concurrent.ThreadPoolExecutor}, for libraries that ask for that class. Every
     * public method is forwarded. A pool has one view and keeps it alive, since gauges hold their subject weakly.
     */
    public static java.util.concurrent.ThreadPoolExecutor asJdkPool(ThreadPoolExecutor pool) {
        return requireNonNull(pool.jdkView.updateAndGet(view -> view != null ? view : new JdkView(pool)));
    }

    /**
     * As {@link #asJdkPool(ThreadPoolExecutor)}, for what the factories here return. A pool that has the JDK's type
     * already is returned as it is.
     *
     * @throws IllegalArgumentException for any other executor, such as one that cannot be reconfigured
     */
    public static java.util.concurrent.ThreadPoolExecutor asJdkPool(ExecutorService executor) {
        if (executor instanceof ThreadPoolExecutor ours) {
            return asJdkPool(ours);
        }
        if (executor instanceof java.util.concurrent.ThreadPoolExecutor theirs) {
            return theirs;
        }
        throw new IllegalArgumentException(
                "a " + executor.getClass().getName() + " is no ThreadPoolExecutor, or hides that it is one");
    }

    /** A callable that runs the task and returns {@code result}. */
    public static <T extends @Nullable Object> Callable<T> callable(Runnable task, T result) {
        return java.util.concurrent.Executors.callable(task, result);
    }

    /** A callable that runs the task and returns null. */
    public static Callable<@Nullable Object> callable(Runnable task) {
        return java.util.concurrent.Executors.callable(task);
    }

    /** A callable that runs the action and returns its result. */
    public static Callable<@Nullable Object> callable(PrivilegedAction<?> action) {
        return java.util.concurrent.Executors.callable(action);
    }

    /** A callable that runs the action and returns its result, or throws what it throws. */
    public static Callable<@Nullable Object> callable(PrivilegedExceptionAction<?> action) {
        return java.util.concurrent.Executors.callable(action);
    }

    /** The JDK's default factory: non-daemon threads of normal priority, named {@code pool-N-thread-M}. */
    public static ThreadFactory defaultThreadFactory() {
        return java.util.concurrent.Executors.defaultThreadFactory();
    }
}
