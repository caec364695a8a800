package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.FAR;
import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.Fixtures.spinUntil;
import static org.poolproof.checker.explore.programs.OwnProgram.require;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.poolproof.core.protocol.WorkerSet;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;

/** Exactly which workers a pool starts, wakes and counts. The invariants would allow more. */
public enum SizingPaths implements OwnProgram {
    A_LOOSER_LIMIT_WAKES_NOBODY,
    A_SHORTER_KEEP_ALIVE_TIME,
    LARGER_SIZES_START_WHAT_THE_QUEUE_NEEDS,
    A_LARGER_MAXIMUM_ON_A_FULL_HEAP,
    SPARE_WORKERS_COME_BEFORE_NEW_ONES,
    PRESTART,
    A_STOP_WHILE_A_THREAD_IS_MADE,
    THREADS_COME_BACK,
    A_WAIT_OF_NO_TIME,
    THE_SIZE_AT_TERMINATION,
    THE_COUNTS_AS_WORKERS_LEAVE,
    THE_COUNTS_AS_A_WORKER_FAILS;

    @Override
    public void setUp(Harness harness) throws ReflectiveOperationException, InterruptedException {
        switch (this) {
            case A_LOOSER_LIMIT_WAKES_NOBODY -> aLooserLimit(harness);
            case A_SHORTER_KEEP_ALIVE_TIME -> aShorterKeepAliveTime(harness);
            case LARGER_SIZES_START_WHAT_THE_QUEUE_NEEDS -> largerSizes();
            case SPARE_WORKERS_COME_BEFORE_NEW_ONES -> growingFirst();
            case A_LARGER_MAXIMUM_ON_A_FULL_HEAP -> aLargerMaximumOnAFullHeap();
            case PRESTART -> prestart();
            case A_STOP_WHILE_A_THREAD_IS_MADE -> aStopInTheFactory();
            case THREADS_COME_BACK -> threadsComeBack(harness);
            case A_WAIT_OF_NO_TIME -> aWaitOfNoTime();
            case THE_SIZE_AT_TERMINATION -> sizeAtTermination(harness);
            case THE_COUNTS_AS_WORKERS_LEAVE -> workersLeave(harness);
            case THE_COUNTS_AS_A_WORKER_FAILS -> aWorkerFails(harness);
        }
    }

    private static PoolBuilder linked(int core, int max) {
        return sized(core, max).queue(new LinkedBlockingQueue<>()).keepAlive(Duration.ofNanos(FAR));
    }

    /** Its workers are counted, and never come to the queue. */
    private static ThreadPoolExecutor stalled(PoolBuilder builder) {
        return builder.threadFactory(Fixtures::idleThread).build();
    }

    /** A wake-up would begin the worker's keep-alive time again. */
    private static void aLooserLimit(Harness harness) {
        ThreadPoolExecutor pool = linked(1, 1)
                .threadFactory(body -> new Thread(body) {
                    @Override
                    public void interrupt() {
                        require(false, "a change that lowers no limit wakes a worker");
                    }
                })
                .build();
        pool.prestartCoreThread();
        harness.thread(() -> pool.resize(1, 1));
    }

    private static void aShorterKeepAliveTime(Harness harness) {
        ThreadPoolExecutor pool = linked(1, 1).coreTimeOut().build();
        pool.prestartCoreThread();
        harness.letTimeRunOut();
        harness.limitTime(1, "an idle worker waits again and again");
        harness.thread(() -> pool.setKeepAliveTime(1, NANOSECONDS));
        harness.atEnd(() -> require(
                pool.allowsCoreThreadTimeOut() && pool.getPoolSize() == 0,
                "a worker waits by a keep-alive time that has been shortened"));
    }

    private static void largerSizes() {
        ThreadPoolExecutor pool = stalled(sized(1, 5).queue(new ArrayBlockingQueue<>(2)));
        pool.getQueue().add(() -> {});
        pool.resize(1, 5);
        require(pool.getPoolSize() == 0, "a resize to the same sizes starts a worker");
        pool.resize(2, 5);
        require(pool.getPoolSize() == 1, "a larger core size starts other than one worker for one task");
        pool.prestartCoreThread();
        pool.resize(2, 6);
        require(pool.getPoolSize() == 2, "a larger maximum starts a worker for a queue that has room");
        pool.getQueue().add(() -> {});
        pool.resize(3, 6);
        require(pool.getPoolSize() == 3, "a larger core size starts workers past itself");
        pool.resize(3, 7);
        require(pool.getPoolSize() == 5, "a larger maximum starts other than a worker for each task of a full queue");
    }

    /** A look at a queue with locks may run out of memory, as on JDK 17. */
    private static void aLargerMaximumOnAFullHeap() {
        AtomicInteger failures = new AtomicInteger();
        ThreadPoolExecutor pool = stalled(sized(1, 1).queue(new LinkedBlockingQueue<>(1) {
            @Override
            public int remainingCapacity() {
                if (failures.getAndSet(0) > 0) {
                    throw new OutOfMemoryError();
                }
                return super.remainingCapacity();
            }
        }));
        pool.execute(() -> {});
        pool.execute(() -> {});
        failures.set(1);
        pool.setMaximumPoolSize(2);
        require(pool.getPoolSize() == 2, "a larger maximum starts no worker for a full queue");
    }

    private static void growingFirst() {
        ThreadPoolExecutor pool = stalled(linked(2, 4).growFirst());
        pool.prestartAllCoreThreads();
        pool.execute(() -> {});
        pool.execute(() -> {});
        require(pool.getPoolSize() == 2, "a pool grows past workers that are spare");
        pool.execute(() -> {});
        require(
                pool.getPoolSize() == 3
                        && pool.getActiveCount() == 1
                        && pool.getQueue().size() == 2,
                "a task for which no worker is spare does not go straight to a new one");
    }

    private static void prestart() {
        ThreadPoolExecutor pool = stalled(linked(3, 3));
        require(pool.prestartCoreThread(), "a prestart below the core size is refused");
        pool.shutdown();
        require(!pool.prestartCoreThread(), "a worker is prestarted after a shutdown, with nothing to do");
        pool.getQueue().add(() -> {});
        require(pool.prestartAllCoreThreads() == 2, "no worker is prestarted for a task that outlives a shutdown");
    }

    private static void aStopInTheFactory() {
        ThreadPoolExecutor pool = linked(1, 1).build();
        pool.setThreadFactory(body -> {
            pool.shutdownNow();
            return new Thread(body);
        });
        require(!pool.prestartCoreThread(), "a thread that was being made when the pool stopped is started");
    }

    private static void threadsComeBack(Harness harness) {
        AtomicInteger attempts = new AtomicInteger();
        ThreadPoolExecutor pool = linked(1, 1)
                .threadFactory(body -> attempts.incrementAndGet() <= 3 ? null : new Thread(body))
                .build();
        Note ran = new Note();
        pool.getQueue().add(ran::write);
        pool.shutdown();
        require(attempts.get() == 3, "a shutdown tries other than three times to start a thread");
        harness.thread(() -> pool.awaitTermination(0, NANOSECONDS));
        harness.atEnd(() -> require(
                ran.isWritten() && pool.isTerminated(), "a task that had no thread is not run once there is one"));
    }

    /** As in the JDK's pool, a call that need not wait does not look at the caller's interrupt. */
    private static void aWaitOfNoTime() throws InterruptedException {
        ThreadPoolExecutor pool = linked(1, 1).build();
        Thread.currentThread().interrupt();
        require(!pool.awaitTermination(0, NANOSECONDS), "a running pool has terminated");
        pool.shutdown();
        require(pool.awaitTermination(1, NANOSECONDS) && Thread.interrupted(), "a pool has not terminated");
    }

    /** The caller may terminate the pool while its last worker is on the way out. */
    private static void sizeAtTermination(Harness harness) {
        ThreadPoolExecutor pool = linked(1, 1).build();
        pool.prestartCoreThread();
        harness.thread(() -> {
            pool.shutdown();
            require(!pool.isTerminated() || pool.getPoolSize() == 0, "a pool that has terminated counts a worker");
        });
    }

    /** Three workers leave one at a time: the middle one of the set, then the oldest, then the newest. */
    private static void workersLeave(Harness harness) throws ReflectiveOperationException {
        ThreadPoolExecutor pool = linked(3, 3).build();
        WorkerSet workers = Fixtures.protocolOf(pool).workers();
        CountDownLatch[] gates = {new CountDownLatch(1), new CountDownLatch(1), new CountDownLatch(1)};
        Thread[] threads = new Thread[gates.length];
        for (int i = 0; i < gates.length; i++) {
            int number = i;
            pool.setThreadFactory(body -> threads[number] = new Thread(() -> {
                await(gates[number]);
                body.run();
            }));
            pool.execute(() -> {});
        }
        pool.shutdown();
        harness.thread(() -> {
            int left = 0;
            for (int number : new int[] {1, 0, 2}) {
                gates[number].countDown();
                threads[number].join();
                requireCounts(pool, gates.length - ++left, left);
            }
            require(pool.getLargestPoolSize() == 3, "the largest size is wrong");
            requireNoWorker(workers);
        });
    }

    /** The first worker's thread gets a successor. The second task fails in a pool that has no more use for one. */
    private static void aWorkerFails(Harness harness) throws ReflectiveOperationException {
        ThreadPoolExecutor pool =
                linked(1, 1).threadFactory(Fixtures::quietThread).build();
        WorkerSet workers = Fixtures.protocolOf(pool).workers();
        pool.execute(Fixtures::fail);
        pool.execute(() -> {
            requireCounts(pool, 1, 1);
            pool.shutdown();
            Fixtures.fail();
        });
        harness.thread(() -> {
            spinUntil(pool::isTerminated);
            requireCounts(pool, 0, 2);
            require(pool.getLargestPoolSize() == 1, "a successor counts as one more worker");
            requireNoWorker(workers);
        });
    }

    private static void requireCounts(ThreadPoolExecutor pool, int busy, int completed) {
        require(pool.getPoolSize() == busy && pool.getActiveCount() == busy, "the workers are miscounted");
        require(pool.getCompletedTaskCount() == completed, "the completed tasks are miscounted");
    }

    private static void requireNoWorker(WorkerSet workers) throws ReflectiveOperationException {
        require(Fixtures.follow(workers, "newest") == null, "the pool keeps a worker that has left");
    }
}
