package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.after;
import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.Fixtures.spinUntil;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireTerminated;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.poolproof.executor.ThreadPoolExecutor;

/** The races of the word and the protocol, each small enough to search with every stale read. The queue is the JDK's. */
public enum ProtocolOrder implements OwnProgram {
    POLLING_FOR_SHUTDOWN,
    POLLING_THE_POOL_SIZE,
    POLLING_THE_LARGEST_SIZE,
    POLLING_THE_TASK_COUNTS,
    POLLING_THE_SETTINGS,
    IDLE_WORKER_AGAINST_SHUTDOWN,
    NEXT_TASK_AGAINST_SHUTDOWN,
    EXECUTE_AGAINST_SHUTDOWN,
    EXECUTE_AGAINST_STOP,
    EXECUTE_AGAINST_TIME_OUT,
    IDLE_WORKER_AGAINST_RESIZE,
    GROWING_FIRST,
    BLOCKED_SUBMITTER;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case POLLING_FOR_SHUTDOWN -> pollingForShutdown(harness);
            case POLLING_THE_POOL_SIZE -> pollingThePoolSize(harness);
            case POLLING_THE_LARGEST_SIZE -> pollingTheLargestSize(harness);
            case POLLING_THE_TASK_COUNTS -> pollingTheTaskCounts(harness);
            case POLLING_THE_SETTINGS -> pollingTheSettings(harness);
            case IDLE_WORKER_AGAINST_SHUTDOWN -> shutDownAfter(1, harness);
            case NEXT_TASK_AGAINST_SHUTDOWN -> shutDownAfter(2, harness);
            case EXECUTE_AGAINST_SHUTDOWN -> executeAgainstShutdown(new LinkedBlockingQueue<>(), harness);
            case EXECUTE_AGAINST_STOP -> executeAgainstStop(harness);
            case EXECUTE_AGAINST_TIME_OUT -> executeAgainstTimeOut(harness);
            case IDLE_WORKER_AGAINST_RESIZE -> idleWorkerAgainstResize(harness);
            case GROWING_FIRST -> growingFirst(harness);
            case BLOCKED_SUBMITTER -> blockedSubmitter(harness);
        }
    }

    private static ThreadPoolExecutor pool(int core) {
        return sized(core, 1).queue(new LinkedBlockingQueue<>()).build();
    }

    private static void pollingForShutdown(Harness harness) {
        Note beforeShutdown = new Note();
        Note ofTheHook = new Note();
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), (ThreadFactory) Thread::new) {
                    @Override
                    protected void terminated() {
                        ofTheHook.write();
                    }
                };
        harness.thread(() -> {
            beforeShutdown.write();
            pool.shutdown();
        });
        harness.thread(() -> {
            spinUntil(pool::isShutdown);
            beforeShutdown.requireSeen("a caller of isShutdown");
            spinUntil(pool::isTerminated);
            ofTheHook.requireSeen("a caller of isTerminated");
        });
    }

    private static void pollingThePoolSize(Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        harness.thread(pool::prestartCoreThread);
        harness.thread(() -> {
            spinUntil(() -> pool.getPoolSize() == 1);
            pool.shutdown();
            spinUntil(() -> pool.getPoolSize() == 0);
        });
    }

    private static void pollingTheLargestSize(Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        harness.thread(pool::prestartCoreThread);
        harness.thread(() -> {
            require(pool.getPoolSize() <= pool.getLargestPoolSize(), "the largest size is below the pool size");
            spinUntil(() -> pool.getLargestPoolSize() == 1);
        });
    }

    private static void pollingTheTaskCounts(Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        Note ofTheTask = new Note();
        pool.execute(ofTheTask::write);
        pool.shutdown();
        harness.thread(() -> {
            spinUntil(() -> pool.getCompletedTaskCount() == 1);
            ofTheTask.requireSeen("a caller of getCompletedTaskCount");
            spinUntil(() -> pool.getActiveCount() == 0);
            require(pool.getCompletedTaskCount() == 1, "the count of completed tasks changes as a worker leaves");
        });
    }

    private static void pollingTheSettings(Harness harness) {
        ThreadPoolExecutor pool = pool(0);
        ThreadFactory firstFactory = pool.getThreadFactory();
        Object firstHandler = pool.getRejectedExecutionHandler();
        Note[] notes = {new Note(), new Note(), new Note()};
        harness.thread(() -> {
            notes[0].write();
            pool.setThreadFactory(body -> new Thread(body));
            notes[1].write();
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
            notes[2].write();
            pool.resize(2, 2);
        });
        harness.thread(() -> {
            spinUntil(() -> !pool.getThreadFactory().equals(firstFactory));
            notes[0].requireSeen("a caller of getThreadFactory");
            spinUntil(() -> !pool.getRejectedExecutionHandler().equals(firstHandler));
            notes[1].requireSeen("a caller of getRejectedExecutionHandler");
            spinUntil(() -> pool.getCorePoolSize() == 2);
            notes[2].requireSeen("a caller of getCorePoolSize");
        });
    }

    private static void shutDownAfter(int tasks, Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        Note ofTheTasks = new Note();
        for (int i = 0; i < tasks; i++) {
            pool.execute(() -> {
                require(!Thread.currentThread().isInterrupted(), "shutdown interrupts a task");
                ofTheTasks.write();
            });
        }
        harness.thread(() -> {
            pool.shutdown();
            if (pool.isTerminated()) {
                ofTheTasks.requireSeen("a caller of isTerminated");
            }
        });
        harness.atEnd(() -> requireTerminated(pool));
    }

    /** The submitter writes the queue and reads the word, and the shutdown does the reverse. */
    static void executeAgainstShutdown(BlockingQueue<Runnable> queue, Harness harness) {
        CountDownLatch callers = new CountDownLatch(2);
        ThreadPoolExecutor pool = sized(0, 1)
                .queue(queue)
                .threadFactory(after(callers))
                .keepAlive(Duration.ofNanos(Long.MAX_VALUE))
                .build();
        Note ran = new Note();
        Note rejected = new Note();
        harness.thread(() -> {
            execute(pool, ran::write, rejected);
            callers.countDown();
        });
        harness.thread(() -> {
            pool.shutdown();
            callers.countDown();
        });
        harness.atEnd(() -> {
            requireTerminated(pool);
            require(ran.isWritten() != rejected.isWritten(), "a task is both run and rejected, or neither");
        });
    }

    private static void execute(ThreadPoolExecutor pool, Runnable task, Note rejected) {
        try {
            pool.execute(task);
        } catch (RejectedExecutionException e) {
            rejected.write();
        }
    }

    /** The task ends only by an interrupt. */
    private static void executeAgainstStop(Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        CountDownLatch never = new CountDownLatch(1);
        harness.thread(() -> execute(pool, () -> await(never), new Note()));
        harness.thread(pool::shutdownNow);
        harness.atEnd(() -> requireTerminated(pool));
    }

    private static void executeAgainstTimeOut(Harness harness) {
        ThreadPoolExecutor pool = pool(0);
        Note ran = new Note();
        pool.execute(() -> {});
        harness.thread(() -> pool.execute(ran::write));
        harness.atEnd(() -> require(ran.isWritten(), "an accepted task never runs"));
    }

    private static void idleWorkerAgainstResize(Harness harness) {
        ThreadPoolExecutor pool = pool(1);
        pool.prestartCoreThread();
        harness.letTimeRunOut();
        harness.limitTime(pool.getKeepAliveTime(NANOSECONDS), "an idle worker waits again and again");
        harness.thread(() -> pool.resize(0, 1));
        harness.atEnd(() -> require(pool.getPoolSize() == 0, "a worker above the core size never leaves"));
    }

    /** The first task waits for the second, which so needs a worker of its own. */
    private static void growingFirst(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 2)
                .queue(new LinkedBlockingQueue<>())
                .keepAlive(Duration.ofNanos(Long.MAX_VALUE))
                .growFirst()
                .build();
        CountDownLatch second = new CountDownLatch(1);
        pool.prestartCoreThread();
        pool.execute(() -> await(second));
        harness.thread(() -> pool.execute(second::countDown));
        harness.atEnd(() -> require(second.getCount() == 0, "a task waits in a pool that could grow"));
    }

    /** The second task waits for the submission of the third, which so needs the signal that the queue has room. */
    private static void blockedSubmitter(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new ArrayBlockingQueue<>(1))
                .blockingSubmit(Duration.ofNanos(Long.MAX_VALUE))
                .build();
        CountDownLatch third = new CountDownLatch(1);
        pool.execute(() -> {});
        pool.execute(() -> await(third));
        harness.thread(() -> {
            pool.execute(() -> {});
            third.countDown();
        });
    }
}
