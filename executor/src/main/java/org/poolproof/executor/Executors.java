package org.poolproof.executor;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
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

    /** The JDK's default factory: non-daemon threads of normal priority, named {@code pool-N-thread-M}. */
    public static ThreadFactory defaultThreadFactory() {
        return java.util.concurrent.Executors.defaultThreadFactory();
    }
}
