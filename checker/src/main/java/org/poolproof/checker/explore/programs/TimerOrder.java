package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.FAR;
import static org.poolproof.checker.explore.programs.Fixtures.after;
import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.Fixtures.spinUntil;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireTerminated;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledFuture;
import org.poolproof.executor.ScheduledThreadPoolExecutor;

/** The races of the scheduled pool, each small enough to search with every stale read. */
public enum TimerOrder implements OwnProgram {
    SCHEDULE_AGAINST_AN_IDLE_WORKER,
    A_LEADER_AND_A_FOLLOWER,
    CANCEL_AGAINST_SHUTDOWN,
    POLICY_AGAINST_SHUTDOWN,
    NEXT_RUN_AGAINST_POLICY,
    POLLING_THE_DELAY;

    @Override
    public void setUp(Harness harness) {
        int workers = this == A_LEADER_AND_A_FOLLOWER ? 2 : 1;
        ScheduledThreadPoolExecutor pool = sized(workers, workers).buildScheduled();
        switch (this) {
            case SCHEDULE_AGAINST_AN_IDLE_WORKER -> scheduleAgainstAnIdleWorker(pool, harness);
            case A_LEADER_AND_A_FOLLOWER -> leaderAndFollower(pool, harness);
            case CANCEL_AGAINST_SHUTDOWN, POLICY_AGAINST_SHUTDOWN -> againstShutdown(pool, harness);
            case NEXT_RUN_AGAINST_POLICY -> nextRunAgainstPolicy(pool, harness);
            case POLLING_THE_DELAY -> pollingTheDelay(pool, harness);
        }
    }

    private static void scheduleAgainstAnIdleWorker(ScheduledThreadPoolExecutor pool, Harness harness) {
        Note before = new Note();
        pool.prestartCoreThread();
        harness.thread(() -> {
            before.write();
            require(pool.schedule(before::isWritten, 0, NANOSECONDS).get(), "a timer misses a write that came before");
        });
    }

    /** Both fall due at once, and the first waits for the second. */
    private static void leaderAndFollower(ScheduledThreadPoolExecutor pool, Harness harness) {
        CountDownLatch second = new CountDownLatch(1);
        var unusedFirst = pool.schedule(() -> await(second), 1, NANOSECONDS);
        var unusedSecond = pool.schedule(second::countDown, 1, NANOSECONDS);
        harness.letTimeRunOut();
        harness.atEnd(() -> require(second.getCount() == 0, "a timer is due beside a sleeping worker"));
    }

    private void againstShutdown(ScheduledThreadPoolExecutor pool, Harness harness) {
        CountDownLatch callers = new CountDownLatch(2);
        pool.setThreadFactory(after(callers));
        ScheduledFuture<?> far = pool.schedule(() -> {}, FAR, NANOSECONDS);
        harness.thread(() -> {
            if (this == CANCEL_AGAINST_SHUTDOWN) {
                far.cancel(false);
            } else {
                pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            }
            callers.countDown();
        });
        harness.thread(() -> {
            pool.shutdown();
            callers.countDown();
        });
        harness.atEnd(() -> requireTerminated(pool));
    }

    private static void nextRunAgainstPolicy(ScheduledThreadPoolExecutor pool, Harness harness) {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        ScheduledFuture<?> periodic = pool.scheduleAtFixedRate(() -> {}, 0, FAR, NANOSECONDS);
        pool.shutdown();
        harness.thread(() -> pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false));
        harness.atEnd(() -> {
            requireTerminated(pool);
            require(periodic.isCancelled(), "the future of a periodic task is left pending");
        });
    }

    private static void pollingTheDelay(ScheduledThreadPoolExecutor pool, Harness harness) {
        ScheduledFuture<?> periodic = pool.scheduleAtFixedRate(() -> {}, 0, FAR, NANOSECONDS);
        harness.thread(() -> {
            spinUntil(() -> periodic.getDelay(NANOSECONDS) > 0);
            pool.setRemoveOnCancelPolicy(true);
            periodic.cancel(false);
        });
        harness.atEnd(() -> require(pool.getQueue().isEmpty(), "a cancelled timer stays queued"));
    }
}
