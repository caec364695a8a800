package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireTerminated;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;

/** A worker has run a task from the default queue, and finds another there, which it may take while it stays busy. */
public enum ReadyTasks implements OwnProgram {
    AGAINST_SHUTDOWN,
    AGAINST_STOP,
    AFTER_A_STOP,
    AFTER_A_SHRINK,
    BESIDE_A_BLOCKED_SUBMITTER,
    NOT_FROM_A_USERS_QUEUE;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case AGAINST_SHUTDOWN, AGAINST_STOP -> againstAShutdown(harness);
            case AFTER_A_STOP -> afterAStop(harness);
            case AFTER_A_SHRINK -> afterAShrink();
            case BESIDE_A_BLOCKED_SUBMITTER -> aBlockedSubmitter(harness);
            case NOT_FROM_A_USERS_QUEUE -> aUsersQueue();
        }
    }

    private static PoolBuilder onOurQueue(int size) {
        return sized(size, size).queue(new SegmentedQueue<>(2, 4, 0));
    }

    private static ThreadPoolExecutor prestarted(PoolBuilder builder) {
        ThreadPoolExecutor pool = builder.build();
        pool.prestartCoreThread();
        return pool;
    }

    private void againstAShutdown(Harness harness) {
        ThreadPoolExecutor pool = prestarted(onOurQueue(1));
        Note ran = new Note();
        Note handedBack = new Note();
        Runnable ready = () -> {
            require(this == AGAINST_STOP || !Thread.currentThread().isInterrupted(), "shutdown interrupts a task");
            ran.write();
        };
        pool.execute(() -> {});
        pool.execute(ready);
        harness.thread(() -> {
            if (this == AGAINST_SHUTDOWN) {
                pool.shutdown();
            } else if (pool.shutdownNow().contains(ready)) {
                handedBack.write();
            }
        });
        harness.atEnd(() -> {
            requireTerminated(pool);
            require(ran.isWritten() != handedBack.isWritten(), "a task is both run and handed back, or neither");
        });
    }

    private static void afterAStop(Harness harness) {
        ThreadPoolExecutor pool = prestarted(onOurQueue(1));
        pool.execute(() -> {
            pool.shutdownNow();
            pool.getQueue().add(() -> require(false, "a worker takes a task in a pool that has stopped"));
        });
        harness.atEnd(() -> requireTerminated(pool));
    }

    /** The other worker keeps its slot, and never comes to the queue. */
    private static void afterAShrink() {
        ThreadPoolExecutor pool = prestarted(onOurQueue(2));
        pool.setThreadFactory(Fixtures::idleThread);
        pool.prestartCoreThread();
        pool.execute(() -> pool.resize(1, 1));
        pool.execute(() -> require(false, "a worker takes a task in a pool above its maximum"));
    }

    /** The submitter finds the queue full while the first task runs. The second waits for the submission. */
    private static void aBlockedSubmitter(Harness harness) {
        ThreadPoolExecutor pool = prestarted(onOurQueue(1).blockingSubmit(Duration.ofNanos(Fixtures.FAR)));
        CountDownLatch submitted = new CountDownLatch(1);
        pool.execute(() -> {
            pool.execute(() -> await(submitted));
            pool.execute(() -> {});
            harness.thread(() -> {
                pool.execute(() -> {});
                submitted.countDown();
            });
        });
    }

    private static void aUsersQueue() {
        ThreadPoolExecutor pool = prestarted(sized(1, 1).queue(new LinkedBlockingQueue<>() {
            @Override
            public @Nullable Runnable poll() {
                require(false, "a worker passes by the waiting methods of a user's queue");
                return null;
            }
        }));
        pool.execute(() -> {});
    }
}
