package org.poolproof.checker.examples;

import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Sound pools, one for each way in which people write them. */
final class Styles {
    private Styles() {}

    static ThreadPoolExecutor on(BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, queue);
    }

    static ThreadPoolExecutor handledBy(RejectedExecutionHandler handler) {
        return new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(1), handler);
    }

    public static ExecutorService fromAStaticField() {
        return new Wrapper(Holder.SHARED);
    }

    /** Every method takes the monitor but the one that waits. */
    public static ExecutorService answersUnderAMonitor() {
        return new Wrapper(ourFixed()) {
            @Override
            public synchronized void shutdown() {
                super.shutdown();
            }

            @Override
            public synchronized List<Runnable> shutdownNow() {
                return super.shutdownNow();
            }

            @Override
            public synchronized boolean isTerminated() {
                return super.isTerminated();
            }
        };
    }

    public static ExecutorService jdkFixed() {
        return Executors.newFixedThreadPool(1);
    }

    public static ExecutorService ourFixed() {
        return org.poolproof.executor.Executors.newFixedThreadPool(1);
    }

    public static ExecutorService jdkCached() {
        return Executors.newCachedThreadPool();
    }

    public static ExecutorService ourCached() {
        return org.poolproof.executor.Executors.newCachedThreadPool();
    }

    public static ExecutorService jdkSingle() {
        return Executors.newSingleThreadExecutor();
    }

    public static ExecutorService ourSingle() {
        return org.poolproof.executor.Executors.newSingleThreadExecutor();
    }

    public static ExecutorService jdkScheduled() {
        return Executors.newSingleThreadScheduledExecutor();
    }

    public static ExecutorService ourScheduled() {
        return org.poolproof.executor.Executors.newSingleThreadScheduledExecutor();
    }

    public static ExecutorService ourJdkView() {
        return org.poolproof.executor.Executors.asJdkPool(
                new org.poolproof.executor.ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(1)));
    }

    public static ExecutorService callerRuns() {
        return handledBy(new ThreadPoolExecutor.CallerRunsPolicy());
    }

    public static ExecutorService discard() {
        return handledBy(new ThreadPoolExecutor.DiscardPolicy());
    }

    public static ExecutorService discardOldest() {
        return handledBy(new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    public static ExecutorService ourDiscardOldest() {
        return new org.poolproof.executor.ThreadPoolExecutor(
                1,
                1,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(1),
                new org.poolproof.executor.ThreadPoolExecutor.DiscardOldestPolicy());
    }

    public static ExecutorService ownException() {
        return handledBy((task, pool) -> {
            throw new IllegalStateException(String.format(Locale.ROOT, "%s is busy", pool));
        });
    }

    public static ExecutorService spareThread() {
        return handledBy((task, pool) -> new Thread(task, "spare").start());
    }

    public static ExecutorService deadLetters() {
        List<Runnable> dropped = Collections.synchronizedList(new ArrayList<>());
        return handledBy((task, pool) -> dropped.add(task));
    }

    public static ExecutorService growsItself() {
        return handledBy((task, pool) -> {
            if (pool.isShutdown() || pool.getMaximumPoolSize() == 2) {
                throw new RejectedExecutionException();
            }
            pool.setMaximumPoolSize(2);
            pool.execute(task);
        });
    }

    public static ExecutorService lastInFirstOut() {
        return on(new LinkedBlockingDeque<>(1) {
            @Override
            public boolean offer(Runnable task) {
                return offerFirst(task);
            }
        });
    }

    public static ExecutorService transferring() {
        return on(new LinkedTransferQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return tryTransfer(task);
            }
        });
    }

    public static ExecutorService countingHandOff() {
        LongAdder offers = new LongAdder();
        return on(new SynchronousQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                offers.increment();
                return super.offer(task);
            }
        });
    }

    public static ExecutorService byPriority() {
        AtomicInteger sequence = new AtomicInteger();
        Comparator<Runnable> order = Comparator.comparingInt(task -> ((Ranked) task).rank());
        return new Wrapper(on(new PriorityBlockingQueue<>(4, order) {})) {
            @Override
            public void execute(Runnable task) {
                delegate.execute(new Ranked(-sequence.incrementAndGet(), task));
            }
        };
    }

    public static ExecutorService throughFutures() {
        return new Wrapper(on(new ArrayBlockingQueue<>(1) {})) {
            @Override
            public void execute(Runnable task) {
                delegate.execute(new FutureTask<>(task, null));
            }
        };
    }

    public static ExecutorService withPermits() {
        Semaphore permits = new Semaphore(2);
        return new Wrapper(on(new LinkedBlockingQueue<>())) {
            @Override
            public void execute(Runnable task) {
                if (!permits.tryAcquire()) {
                    throw new RejectedExecutionException();
                }
                delegate.execute(() -> {
                    try {
                        task.run();
                    } finally {
                        permits.release();
                    }
                });
            }
        };
    }

    public static ExecutorService tracking() {
        Set<Runnable> running = ConcurrentHashMap.newKeySet();
        return new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>()) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                running.add(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                running.remove(task);
            }
        };
    }

    public static ExecutorService logging() {
        return new Wrapper(on(new LinkedBlockingQueue<>())) {
            @Override
            public void execute(Runnable task) {
                String text = MessageFormat.format("{0} at {1}", task, System.currentTimeMillis());
                java.util.logging.Logger.getLogger("pool").log(java.util.logging.Level.INFO, text);
                org.slf4j.LoggerFactory.getLogger(getClass()).atInfo().log("Task {}", task);
                org.apache.logging.log4j.LogManager.getLogger("pool").info("Task {}", task);
                org.apache.commons.logging.Log log = org.apache.commons.logging.LogFactory.getLog("pool");
                if (log.isDebugEnabled()) {
                    log.debug(text);
                }
                org.apache.juli.logging.LogFactory.getLog("pool").info(text);
                delegate.execute(task);
            }
        };
    }

    public static ExecutorService ownFactory() {
        AtomicInteger made = new AtomicInteger();
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        ThreadFactory factory = body -> {
            Thread thread = new Thread(group, body, "own-" + made.incrementAndGet(), 0);
            thread.setUncaughtExceptionHandler((dead, failure) -> failure.printStackTrace());
            return thread;
        };
        return new org.poolproof.executor.ThreadPoolExecutor(
                1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), factory);
    }

    public static ExecutorService prestarted() {
        ThreadPoolExecutor pool = on(new LinkedBlockingQueue<>());
        pool.prestartAllCoreThreads();
        return pool;
    }

    public static ExecutorService fromScratch() {
        return new Polling(true);
    }

    private static final class Holder {
        static final ExecutorService SHARED = Executors.newFixedThreadPool(1);
    }

    private record Ranked(int rank, Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }
}
