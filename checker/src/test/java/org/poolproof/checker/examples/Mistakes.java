package org.poolproof.checker.examples;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Pools that are wrong, and pools that the explorer cannot follow. */
final class Mistakes {
    private Mistakes() {}

    public static ExecutorService runsAndThrows() {
        return Styles.handledBy((task, pool) -> {
            task.run();
            throw new RejectedExecutionException();
        });
    }

    public static ExecutorService overflowsForEver() {
        Queue<Runnable> overflow = new ConcurrentLinkedQueue<>();
        return Styles.handledBy((task, pool) -> overflow.add(task));
    }

    public static ExecutorService requeuesAfterShutdown() {
        return Styles.handledBy((task, pool) -> pool.getQueue().offer(task));
    }

    /** Its handler may drop tasks, which does not excuse a queue that does. */
    public static ExecutorService queueForgets() {
        ThreadPoolExecutor pool = Styles.on(new LinkedBlockingQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                super.offer(task);
                return true;
            }
        });
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        return pool;
    }

    public static ExecutorService leaksPermits() {
        Semaphore permits = new Semaphore(1);
        return new Wrapper(Executors.newFixedThreadPool(1)) {
            @Override
            public void execute(Runnable task) {
                permits.acquireUninterruptibly();
                delegate.execute(() -> {
                    task.run();
                    permits.release();
                });
            }
        };
    }

    public static ExecutorService keepsTheBacklog() {
        return new Wrapper(Executors.newFixedThreadPool(1)) {
            @Override
            public List<Runnable> shutdownNow() {
                delegate.shutdownNow();
                return List.of();
            }
        };
    }

    public static ExecutorService retriesSlowTasks() {
        return new Wrapper(Executors.newFixedThreadPool(1)) {
            @Override
            public void execute(Runnable task) {
                delegate.execute(() -> {
                    long start = System.nanoTime();
                    task.run();
                    if (System.nanoTime() - start > 1_000_000) {
                        task.run();
                    }
                });
            }
        };
    }

    public static ExecutorService pollsForEver() {
        return new Polling(false);
    }

    public static ExecutorService readsAFile() {
        return new Wrapper(Executors.newFixedThreadPool(1)) {
            @Override
            public void execute(Runnable task) {
                if (!new java.io.File("paused").exists()) {
                    delegate.execute(task);
                }
            }
        };
    }

    public static ExecutorService awaitsOnlyTheShutdown() {
        return new Wrapper(Styles.ourFixed()) {
            @Override
            public boolean awaitTermination(long time, TimeUnit unit) {
                return isShutdown();
            }
        };
    }

    public static ExecutorService returnsNull() {
        return null;
    }

    public static ExecutorService needsAQueue(int core, int max, int queue) {
        return new ThreadPoolExecutor(core, max, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(queue));
    }
}
