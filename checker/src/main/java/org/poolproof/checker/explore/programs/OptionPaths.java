package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.fail;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireTerminated;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.PoolSnapshot;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;

/** The paths of cancellation, the listeners and the counts, which no scenario's plain tasks take. */
public enum OptionPaths implements OwnProgram {
    CANCEL_FREES_ITS_ROOM,
    CANCEL_AGAINST_THE_HOOK,
    CANCEL_AND_STOP_AGAINST_THE_HOOK,
    CANCEL_AGAINST_CALLER_RUNS,
    PURGE_AGAINST_STOP,
    EVERY_OUTCOME_IS_COUNTED,
    EVERY_OUTCOME_OF_A_TIMER_IS_COUNTED,
    A_HOOK_THAT_THROWS,
    TASKS_ARE_TIMED,
    TIMERS_ARE_TIMED,
    MISSED_RUNS_ARE_SKIPPED,
    MISSED_RUNS_ARE_MADE_UP;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case CANCEL_FREES_ITS_ROOM -> cancelFreesItsRoom(harness);
            case CANCEL_AGAINST_THE_HOOK, CANCEL_AND_STOP_AGAINST_THE_HOOK -> cancelAgainstTheHook(harness);
            case CANCEL_AGAINST_CALLER_RUNS -> cancelAgainstCallerRuns(harness);
            case PURGE_AGAINST_STOP -> purgeAgainstStop(harness);
            case EVERY_OUTCOME_IS_COUNTED, EVERY_OUTCOME_OF_A_TIMER_IS_COUNTED -> everyOutcome(harness);
            case A_HOOK_THAT_THROWS -> aHookThatThrows(harness);
            case TASKS_ARE_TIMED, TIMERS_ARE_TIMED -> timed(harness);
            case MISSED_RUNS_ARE_SKIPPED, MISSED_RUNS_ARE_MADE_UP -> missedRuns(harness);
        }
    }

    private static void requireCounted(int tasks, ThreadPoolExecutor pool) {
        PoolSnapshot now = pool.snapshot();
        long counted = now.queued()
                + now.active()
                + now.completed()
                + now.failed()
                + now.cancelled()
                + now.rejected()
                + now.removed();
        require(counted == tasks, "a snapshot counts a task twice, or not at all");
    }

    private static void cancelFreesItsRoom(Harness harness) {
        ThreadPoolExecutor pool =
                sized(1, 1).queue(new ArrayBlockingQueue<>(1)).removeOnCancel().build();
        pool.execute(() -> {});
        Future<?> queued = pool.submit(() -> {});
        harness.thread(() -> {
            queued.cancel(false);
            pool.execute(() -> {});
        });
        harness.atEnd(() -> requireCounted(3, pool));
    }

    /** The task ends only by an interrupt. That of a cancellation must end with it, and that of a stop must not. */
    private void cancelAgainstTheHook(Harness harness) {
        boolean stops = this == CANCEL_AND_STOP_AGAINST_THE_HOOK;
        CountDownLatch stopped = new CountDownLatch(1);
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 1, 0, NANOSECONDS, new LinkedBlockingQueue<>(), (ThreadFactory) Thread::new) {
                    @Override
                    protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
                        boolean afterStop = stopped.getCount() == 0;
                        boolean interrupted = Thread.currentThread().isInterrupted();
                        require(interrupted || !afterStop, "afterExecute loses the interrupt of shutdownNow");
                        require(!interrupted || stops, "the interrupt of a cancellation reaches afterExecute");
                    }
                };
        CountDownLatch never = new CountDownLatch(1);
        Future<?> running = pool.submit(() -> await(never));
        harness.thread(() -> {
            running.cancel(true);
            if (stops) {
                pool.shutdownNow();
                stopped.countDown();
            }
        });
        harness.atEnd(() -> requireCounted(1, pool));
    }

    private static void cancelAgainstCallerRuns(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new LinkedBlockingQueue<>())
                .threadFactory(body -> null)
                .rejectionHandler(new ThreadPoolExecutor.CallerRunsPolicy())
                .build();
        FutureTask<?> task = new FutureTask<>(() -> "");
        harness.thread(() -> {
            pool.execute(task);
            require(task.isDone(), "a rejected task is not run by its submitter");
            require(!Thread.interrupted(), "a submitter keeps the interrupt of a cancellation");
        });
        harness.thread(() -> task.cancel(true));
    }

    private static void purgeAgainstStop(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new LinkedBlockingQueue<>())
                .cancelDroppedFutures()
                .build();
        CountDownLatch never = new CountDownLatch(1);
        pool.execute(() -> await(never));
        Future<?> queued = pool.submit(() -> {});
        harness.thread(pool::purge);
        harness.thread(pool::shutdownNow);
        harness.atEnd(() -> {
            require(queued.isDone(), "a future that was handed back is left pending");
            requireCounted(2, pool);
        });
    }

    private void everyOutcome(Harness harness) {
        List<Runnable> heard = new ArrayList<>();
        PoolBuilder builder = sized(1, 1).threadFactory(Fixtures::quietThread).failureListener((task, failure) -> {
            require(failure instanceof IllegalStateException, "the listener hears of another failure");
            heard.add(task);
        });
        ThreadPoolExecutor pool = this == EVERY_OUTCOME_IS_COUNTED
                ? builder.queue(new LinkedBlockingQueue<>()).build()
                : builder.buildScheduled();
        pool.execute(Fixtures::fail);
        Future<?> fails = pool.submit(Fixtures::fail);
        pool.submit(() -> {}).cancel(false);
        Future<?> returns = pool.submit(() -> {});
        pool.shutdown();
        harness.atEnd(() -> {
            PoolSnapshot end = pool.snapshot();
            requireTerminated(pool);
            require(
                    fails.isDone() && returns.isDone() && heard.size() == 2,
                    "the listener misses a failure, or hears of one twice");
            require(
                    end.failed() == 2 && end.cancelled() == 1 && end.completed() == 1,
                    "a task is counted under the wrong outcome");
        });
    }

    private static void aHookThatThrows(Harness harness) {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(
                        1, 1, 0, NANOSECONDS, new LinkedBlockingQueue<>(), (ThreadFactory) Fixtures::quietThread) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        fail();
                    }
                };
        Note ran = new Note();
        Future<?> future = pool.submit(ran::write);
        harness.atEnd(() -> {
            require(
                    future.isDone() && !ran.isWritten(),
                    "a task whose hook threw is run, or its future is left pending");
            require(pool.snapshot().failed() == 1, "a task whose hook threw does not count as failed");
        });
    }

    /** The first task holds up the second. */
    private void timed(Harness harness) {
        List<Long> times = new ArrayList<>();
        PoolBuilder builder = sized(1, 1).timingListener((task, waited, ran) -> times.addAll(List.of(waited, ran)));
        harness.pass(100);
        ThreadPoolExecutor pool = this == TASKS_ARE_TIMED
                ? builder.queue(new LinkedBlockingQueue<>()).build()
                : builder.buildScheduled();
        harness.pass(10);
        pool.execute(() -> harness.pass(5));
        pool.execute(() -> harness.pass(2));
        harness.pass(1);
        harness.atEnd(() -> require(times.equals(List.of(1L, 5L, 6L, 2L)), "the listener hears of the wrong times"));
    }

    /** The first run takes three and a half periods. The fourth ends the task. */
    private void missedRuns(Harness harness) {
        boolean skips = this == MISSED_RUNS_ARE_SKIPPED;
        ScheduledThreadPoolExecutor pool = (skips ? sized(1, 1).skipMissedRuns() : sized(1, 1)).buildScheduled();
        List<Long> starts = new ArrayList<>();
        Runnable task = () -> {
            starts.add(System.nanoTime());
            harness.pass(starts.size() == 1 ? 35 : 0);
            if (starts.size() == 4) {
                fail();
            }
        };
        var unused = pool.scheduleAtFixedRate(task, 0, 10, NANOSECONDS);
        harness.letTimeRunOut();
        List<Long> expected = skips ? List.of(0L, 40L, 50L, 60L) : List.of(0L, 35L, 35L, 35L);
        harness.atEnd(() -> require(starts.equals(expected), "a fixed-rate task runs at the wrong times"));
    }
}
