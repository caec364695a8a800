package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** What a cancellation does to the queue, to the counts and to the thread that ran the task. */
@ExtendWith(Pools.class)
class CancellingTest {
    private final Gate gate = new Gate();
    private final CountDownLatch running = new CountDownLatch(1);
    private final PoolBuilder builder = Executors.builder().threads(1);

    /** Ends when it is interrupted, and leaves the status set. */
    private void untilInterrupted() {
        running.countDown();
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
        }
    }

    private ThreadPoolExecutor busyPool() throws InterruptedException {
        ThreadPoolExecutor pool = track(builder.build());
        pool.execute(gate);
        gate.awaitArrivals(1);
        return pool;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelledFutureFreesItsRoomAtOnce(boolean decorated) throws Exception {
        builder.queueCapacity(1).removeOnCancel().blockingSubmit(Duration.ofDays(1));
        if (decorated) {
            builder.taskDecorator(task -> task);
        }
        ThreadPoolExecutor pool = busyPool();
        Future<?> queued = pool.submit(new Probe());
        Await.Call<Object> blocked = Await.runInBackground(() -> pool.execute(new Probe()));
        Await.parked(blocked.thread);

        queued.cancel(false);

        Await.result(blocked);
        assertEquals(1, pool.snapshot().cancelled());
        assertEquals(1, pool.snapshot().queued());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterExecuteIsInterruptedByShutdownNowButNotByCancel(boolean stopped) throws Exception {
        CompletableFuture<Boolean> hookWasInterrupted = new CompletableFuture<>();
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                hookWasInterrupted.complete(Thread.currentThread().isInterrupted());
            }
        });
        Future<?> future = pool.submit(this::untilInterrupted);
        running.await();

        future.cancel(!stopped);
        if (stopped) {
            pool.shutdownNow();
        }

        assertEquals(stopped, Await.result(hookWasInterrupted));
    }

    @Test
    void aSubmitterThatRunsATaskDoesNotKeepTheInterruptOfItsCancellation() throws Exception {
        builder.queueCapacity(0).rejectionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        ThreadPoolExecutor pool = busyPool();
        FutureTask<?> future = new FutureTask<>(this::untilInterrupted, null);
        Await.Call<Boolean> interrupted = Await.inBackground(() -> {
            pool.execute(future);
            return Thread.interrupted();
        });
        running.await();

        future.cancel(true);

        assertFalse(Await.result(interrupted));
    }

    @Test
    void aSubmitterThatRunsATaskKeepsItsOwnInterrupt() throws Exception {
        builder.queueCapacity(0).rejectionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        ThreadPoolExecutor pool = busyPool();
        FutureTask<?> cancelsItself = new FutureTask<>(() -> null) {
            @Override
            public void run() {
                cancel(true);
            }
        };
        Thread.currentThread().interrupt();

        pool.execute(cancelsItself);

        assertTrue(Thread.interrupted());
    }

    @Test
    void aPurgeThatShutdownNowOvertakesCountsNothing() throws Exception {
        Gate purging = new Gate();
        builder.cancelDroppedFutures().queue(new LinkedBlockingQueue<>() {
            @Override
            public boolean removeIf(Predicate<? super Runnable> filter) {
                Runnable seen = peek();
                purging.run();
                return filter.test(seen) && remove(seen);
            }
        });
        ThreadPoolExecutor pool = busyPool();
        Future<?> queued = pool.submit(new Probe());
        Await.Call<Object> purge = Await.runInBackground(pool::purge);
        purging.awaitArrivals(1);

        pool.shutdownNow();
        purging.open();

        Await.result(purge);
        finish(pool);
        assertTrue(queued.isCancelled());
        assertEquals(1, pool.snapshot().removed() + pool.snapshot().cancelled());
    }
}
