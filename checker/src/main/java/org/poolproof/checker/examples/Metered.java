package org.poolproof.checker.examples;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ThreadPoolExecutor;

/** A sound subclass with the usual trimmings: named threads, counters, timing, logging and caller-runs. */
final class Metered extends ThreadPoolExecutor {
    private static final Logger LOG = System.getLogger("metered");
    private static final long SLOW_MILLIS = Long.getLong("metered.slow", 500);

    private final ThreadLocal<Long> startedAt = new ThreadLocal<>();
    private final LongAdder busyMillis = new LongAdder();
    private final LongAdder failures = new LongAdder();

    private Metered(int core, int max, BlockingQueue<Runnable> queue) {
        super(core, max, 1, TimeUnit.MINUTES, queue, namedThreads(), new CallerRunsPolicy());
    }

    /** A pool of the scenario's sizes. */
    public static ExecutorService create(int core, int max, int queue) {
        return new Metered(core, max, queue == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(queue));
    }

    private static ThreadFactory namedThreads() {
        AtomicInteger made = new AtomicInteger();
        return body -> {
            Thread thread = new Thread(body, "metered-" + made.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
        startedAt.set(System.nanoTime());
    }

    @Override
    protected void afterExecute(Runnable task, @Nullable Throwable failure) {
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedAt.get());
        startedAt.remove();
        busyMillis.add(millis);
        if (millis > SLOW_MILLIS) {
            LOG.log(Level.WARNING, "{0} took {1} ms", task, millis);
        }
        if (failure != null) {
            failures.increment();
        }
    }

    @Override
    protected void terminated() {
        LOG.log(Level.INFO, "Busy for {0} ms, with {1} failures", busyMillis.sum(), failures.sum());
    }
}
