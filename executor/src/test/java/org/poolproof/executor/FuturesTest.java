package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.track;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeoutException;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;

/** {@code submit}, {@code invokeAll} and {@code invokeAny}, alike on both pools. */
class FuturesTest {
    private final Gate gate = new Gate();
    private final RuntimeException failure = new RuntimeException("planned");
    private final Callable<String> failing = () -> {
        throw failure;
    };
    private final Callable<String> blocked = java.util.concurrent.Executors.callable(gate, "late");
    private final List<RunnableFuture<?>> made = new CopyOnWriteArrayList<>();
    private final ThreadPoolExecutor pool =
            track(new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>()) {
                @Override
                protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                    RunnableFuture<T> future = super.newTaskFor(callable);
                    made.add(future);
                    return future;
                }
            });

    @OnBothPools
    void submitGivesTheFutureTaskThatNewTaskForMade() throws Exception {
        Future<String> future = pool.submit(() -> "value");
        assertEquals(List.of(future), made);
        assertInstanceOf(FutureTask.class, future);
        assertEquals("value", Await.result(future));
        assertEquals("given", Await.result(pool.submit(new Probe(), "given")));
        assertNull(Await.result(pool.submit(new Probe())));
        assertSame(failure, Await.failure(pool.submit(failing)));
    }

    @OnBothPools
    void cancellingARunningTaskInterruptsItAndNotTheNext() throws Exception {
        pool.setCorePoolSize(1);
        Future<?> spinning = pool.submit(() -> {
            gate.run();
            Thread.currentThread().interrupt();
        });
        Probe next = new Probe();
        pool.execute(next);
        gate.awaitArrivals(1);
        assertTrue(spinning.cancel(true));
        next.awaitRun();
        assertEquals(1, gate.interrupts());
        assertFalse(next.wasInterrupted());
    }

    @OnBothPools
    void invokeAllGivesEveryOutcomeInOrder() throws Exception {
        List<Future<String>> futures = pool.invokeAll(List.of(() -> "a", failing, () -> "c"));
        assertTrue(futures.stream().allMatch(Future::isDone));
        assertEquals("a", futures.get(0).get());
        assertSame(failure, Await.failure(futures.get(1)));
        assertEquals("c", futures.get(2).get());
    }

    @OnBothPools
    void timedInvokeAllCancelsWhatIsLate() throws Exception {
        assertTrue(pool.invokeAll(List.of(blocked), 1, MILLISECONDS).get(0).isCancelled());
    }

    @OnBothPools
    void invokeAnyGivesASuccessAndInterruptsTheRest() throws Exception {
        Callable<String> winner = () -> {
            gate.awaitArrivals(1);
            return "won";
        };
        assertEquals("won", pool.invokeAny(List.of(blocked, failing, winner)));
        Await.until(() -> gate.interrupts() == 1);
        assertEquals(3, made.size());
        assertTrue(made.get(0).isCancelled());
    }

    @OnBothPools
    void invokeAnyMayGiveNull() throws Exception {
        assertNull(pool.invokeAny(List.<Callable<String>>of(() -> null)));
    }

    @OnBothPools
    void invokeAnyThrowsWhenEveryTaskFails() {
        ExecutionException e = assertThrows(ExecutionException.class, () -> pool.invokeAny(List.of(failing, failing)));
        assertSame(failure, e.getCause());
        assertThrows(IllegalArgumentException.class, () -> pool.invokeAny(List.<Callable<String>>of()));
    }

    @OnBothPools
    void timedInvokeAnyTimesOutAndCancels() {
        for (long time : new long[] {-1_000, 0, 1_000}) {
            assertThrows(TimeoutException.class, () -> pool.invokeAny(List.of(blocked), time, NANOSECONDS));
        }
        assertEquals(3, made.stream().filter(Future::isCancelled).count());
    }

    @OnBothPools
    void anInterruptedInvokeAnyCancelsItsTasks() throws Exception {
        Await.Call<String> call = Await.inBackground(() -> pool.invokeAny(List.of(blocked)));
        gate.awaitArrivals(1);
        call.thread.interrupt();
        assertInstanceOf(InterruptedException.class, Await.failure(call));
        assertTrue(made.get(0).isCancelled());
    }

    @OnBothPools
    void aClosedPoolRejectsEveryKindOfSubmission() {
        pool.shutdown();
        assertThrows(RejectedExecutionException.class, () -> assertNull(pool.submit(failing)));
        assertThrows(RejectedExecutionException.class, () -> pool.invokeAll(List.of(failing)));
        assertThrows(RejectedExecutionException.class, () -> pool.invokeAny(List.of(failing)));
    }
}
