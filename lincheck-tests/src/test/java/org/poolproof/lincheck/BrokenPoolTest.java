package org.poolproof.lincheck;

import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.lincheck.meter.Effort;

/** The races for any pool, on pools with one fault each and on sound ones, made as a user would make them. */
class BrokenPoolTest extends Runs {
    @Test
    void theJdksPoolStrandsATaskBehindAWorkerThatItDrops() {
        assertViolated(NEVER_STRANDED, run(PoolSpec.JDK, "pool-first-worker-against-shutdown"));
    }

    @Test
    void aPoolThatDoesNotLookAgainAfterItsOfferLosesATask() {
        assertViolated(ONE_FATE, run(source("noSecondLook"), "pool-first-worker-against-shutdown"));
    }

    @Test
    void aShutdownThatInterruptsBusyWorkersIsFound() {
        assertViolated(INTERRUPTS_RIGHT, run(source("rudeShutdown"), "pool-next-task-against-shutdown"));
    }

    @Test
    void aStopThatInterruptsNobodyIsAHang() {
        assertViolated(TERMINATES, run(source("gentleStop"), "pool-shutdown-against-stop"));
    }

    @Test
    void aTaskThatAHandlerDropsIsNotLost() {
        Check result = named(LincheckChecks.of(source("callerRuns")), "pool-execute-against-shutdown")
                .run(new Effort(0.25, Duration.ZERO, null), folder);
        assertPassed(result);
    }

    @Test
    void threadsThatTheMethodStartsAreFollowed() {
        PoolSpec source = source("prestarted", "(III)");
        Check result = run(source, "pool-next-task-against-shutdown");
        assertPassed(result);
    }

    @Test
    void aPoolThatCountsOnATimeOutIsNotAccusedOfAHang() {
        assertInconclusive("no time passes", run(source("slowToStart"), "pool-next-task-against-shutdown"));
    }

    @Test
    void aMethodThatThrowsIsInconclusive() {
        assertInconclusive("out of order", run(source("outOfOrder"), "pool-execute-against-shutdown"));
    }

    private static PoolSpec source(String method) {
        return source(method, "()");
    }

    private static PoolSpec source(String method, String parameters) {
        return new PoolSpec(method, new MethodName(Twins.class.getName(), method), parameters, true);
    }

    static class Single extends ThreadPoolExecutor {
        Single() {
            super(1, 1, 0, TimeUnit.SECONDS, new SegmentedQueue<>(2, 2, 0));
        }
    }

    static final class Twins {
        static ExecutorService noSecondLook() {
            return new Single() {
                @Override
                public void execute(Runnable task) {
                    if (isShutdown() || !getQueue().offer(task)) {
                        throw new RejectedExecutionException();
                    }
                    prestartCoreThread();
                }
            };
        }

        static ExecutorService rudeShutdown() {
            return new Single() {
                private volatile Thread worker;

                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    worker = thread;
                }

                @Override
                public void shutdown() {
                    super.shutdown();
                    if (worker != null) {
                        worker.interrupt();
                    }
                }
            };
        }

        static ExecutorService gentleStop() {
            return new Single() {
                @Override
                public List<Runnable> shutdownNow() {
                    shutdown();
                    return List.of();
                }
            };
        }

        static ExecutorService prestarted(int core, int max, int queue) {
            var pool = new java.util.concurrent.ThreadPoolExecutor(
                    core, max, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(queue));
            pool.prestartAllCoreThreads();
            return pool;
        }

        static ExecutorService callerRuns() {
            ThreadPoolExecutor pool = new Single();
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
            return pool;
        }

        static ExecutorService slowToStart() {
            return new Single() {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    long end = System.nanoTime() + 1_000;
                    while (System.nanoTime() - end < 0) {
                        LockSupport.parkNanos(1_000);
                    }
                }
            };
        }

        @SuppressWarnings("DoNotCallSuggester") // Throwing is its fault.
        static ExecutorService outOfOrder() {
            throw new IllegalStateException("out of order");
        }

        private Twins() {}
    }
}
