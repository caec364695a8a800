package org.poolproof.checker.examples;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.poolproof.checker.explore.PoolState;

/** Pools that only the harder scenarios, and rules that guess nothing, judge rightly. */
public final class Probes {
    private Probes() {}

    /** One worker over a queue, with a word of three states in its low bits. Each override plants one fault. */
    static class Small extends AbstractExecutorService {
        static final Runnable STOP = () -> {};
        final AtomicInteger word = new AtomicInteger(1 << 2);
        final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        final CountDownLatch ended = new CountDownLatch(1);

        Small started() {
            new Thread(this::work).start();
            return this;
        }

        void work() {
            for (Runnable task = next(); !task.equals(STOP); task = next()) {
                run(task);
            }
            end();
        }

        Runnable next() {
            while (true) {
                try {
                    return queue.take();
                } catch (InterruptedException e) {
                    // A task left it.
                }
            }
        }

        void run(Runnable task) {
            try {
                task.run();
            } catch (Throwable failure) {
                // The worker goes on.
            }
        }

        void end() {
            word.set(2);
            ended.countDown();
        }

        @Override
        public synchronized void execute(Runnable task) {
            if (isShutdown()) {
                throw new RejectedExecutionException();
            }
            queue.add(task);
        }

        @Override
        public synchronized void shutdown() {
            if (word.compareAndSet(1 << 2, (1 << 2) | 1)) {
                queue.add(STOP);
            }
        }

        @Override
        public List<Runnable> shutdownNow() {
            shutdown();
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return (word.get() & 3) > 0;
        }

        @Override
        public boolean isTerminated() {
            return (word.get() & 3) == 2;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            return ended.await(timeout, unit);
        }
    }

    public static ExecutorService sound() {
        return new Small().started();
    }

    public static ExecutorService diesOfAnError() {
        return new Small() {
            @Override
            void run(Runnable task) {
                try {
                    task.run();
                } catch (RuntimeException failure) {
                    // An Error ends the worker.
                }
            }
        }.started();
    }

    public static ExecutorService stopsAtAnyInterrupt() {
        return new Small() {
            @Override
            Runnable next() {
                return Thread.interrupted() ? STOP : super.next();
            }
        }.started();
    }

    public static ExecutorService locksOutItsOwnTasks() {
        Semaphore gate = new Semaphore(1);
        return new Small() {
            @Override
            void run(Runnable task) {
                gate.acquireUninterruptibly();
                super.run(task);
                gate.release();
            }

            @Override
            @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It waits outside the lock.
            public void execute(Runnable task) {
                gate.acquireUninterruptibly();
                gate.release();
                super.execute(task);
            }
        }.started();
    }

    public static ExecutorService wakesOneWaiter() {
        Semaphore over = new Semaphore(0);
        return new Small() {
            @Override
            void end() {
                super.end();
                over.release();
            }

            @Override
            public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
                return isTerminated() || over.tryAcquire(timeout, unit);
            }
        }.started();
    }

    public static ExecutorService terminatesEarly() {
        return new Small() {
            @Override
            public synchronized void shutdown() {
                super.shutdown();
                end();
            }
        }.started();
    }

    public static ExecutorService saysItHasTerminated() {
        return new Small() {
            @Override
            public boolean isTerminated() {
                return (word.get() & 3) > 0;
            }
        }.started();
    }

    public static ExecutorService deniesItsShutdown() {
        return new Small() {
            @Override
            public boolean isShutdown() {
                return (word.get() & 3) > (Thread.holdsLock(this) ? 0 : 1);
            }
        }.started();
    }

    /** The worker and those who await termination share a monitor, and a task wakes only one of them. */
    public static ExecutorService wakesTheOnlooker() {
        return new Small() {
            @Override
            synchronized Runnable next() {
                while (queue.isEmpty()) {
                    try {
                        wait();
                    } catch (InterruptedException e) {
                        // A task left it.
                    }
                }
                return queue.remove();
            }

            @Override
            public synchronized void execute(Runnable task) {
                super.execute(task);
                notify();
            }

            @Override
            public synchronized boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
                while (!isTerminated()) {
                    wait();
                }
                return true;
            }
        }.started();
    }

    public static Executor direct() {
        return Runnable::run;
    }

    public static ExecutorService reopens() {
        return new Small() {
            @Override
            void end() {
                word.set(1 << 2);
                super.end();
            }
        }.started();
    }

    public static ExecutorService pollsWithSleep() {
        return new Small() {
            @Override
            Runnable next() {
                Runnable task;
                while ((task = queue.poll()) == null) {
                    try {
                        Thread.sleep(10);
                    } catch (InterruptedException e) {
                        // A task left it.
                    }
                }
                return task;
            }
        }.started();
    }

    /** Two workers, of which a new task wakes one only if the queue was empty. */
    public static Executor wakesOnlyForTheFirst() {
        Deque<Runnable> tasks = new ArrayDeque<>();
        for (int i = 0; i < 2; i++) {
            new Thread(() -> new Small() {
                        @Override
                        Runnable next() {
                            synchronized (tasks) {
                                while (tasks.isEmpty()) {
                                    try {
                                        tasks.wait();
                                    } catch (InterruptedException e) {
                                        // A task left it.
                                    }
                                }
                                return tasks.remove();
                            }
                        }
                    }.work())
                    .start();
        }
        return task -> {
            synchronized (tasks) {
                tasks.add(task);
                if (tasks.size() == 1) {
                    tasks.notify();
                }
            }
        };
    }

    public static Executor rejectsEverything() {
        return task -> {
            throw new RejectedExecutionException();
        };
    }

    public static Executor threadForEach() {
        return task -> new Thread(task).start();
    }

    /** The queue takes the task from the handler, and loses it. */
    public static ExecutorService losesWhatTheHandlerQueued() {
        BlockingQueue<Runnable> overflow = new LinkedBlockingQueue<>();
        return new ThreadPoolExecutor(
                1, 1, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), (task, pool) -> overflow.add(task)) {
            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                overflow.clear();
            }
        };
    }

    /** Its termination leaves the shared pool running. */
    public static ExecutorService viewOfASharedPool() {
        ExecutorService shared = Executors.newFixedThreadPool(1);
        Small view = new Small();
        shared.execute(view::work);
        return view;
    }

    public static boolean isSmall(PoolState pool) {
        return pool.maxSize() > 1;
    }
}
