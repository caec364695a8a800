package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.track;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** Both shutdowns and termination, alike on both pools. */
class ShutdownTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Gate gate = new Gate();
    private final Probe queued = new Probe();
    private final ThreadPoolExecutor pool =
            track(new ThreadPoolExecutor(1, 3, 1, DAYS, new LinkedBlockingQueue<>(), factory));

    private List<Boolean> states() {
        return List.of(pool.isShutdown(), pool.isTerminating(), pool.isTerminated());
    }

    @OnBothPools
    void shutdownRunsWhatWasAcceptedAndInterruptsNoTask() throws Exception {
        pool.execute(gate);
        pool.execute(queued);
        gate.awaitArrivals(1);
        assertEquals(List.of(false, false, false), states());

        pool.shutdown();
        assertThrows(RejectedExecutionException.class, () -> pool.execute(queued));
        assertFalse(pool.awaitTermination(1, MILLISECONDS));
        assertEquals(List.of(true, true, false), states());
        assertTrue(pool.toString().contains("[Shutting down, pool size = 1,"), pool.toString());

        gate.open();
        assertTerminates(pool);
        assertEquals(List.of(true, false, true), states());
        assertEquals(List.of(1, 0), List.of(queued.runs(), gate.interrupts()));
        assertFalse(queued.wasInterrupted());
        assertTrue(pool.toString().contains("[Terminated, pool size = 0,"), pool.toString());
    }

    @OnBothPools
    void shutdownNowInterruptsAndHandsBackInOrderAlsoAfterShutdown() throws Exception {
        pool.execute(gate);
        pool.execute(queued);
        Future<?> future = pool.submit(queued);
        gate.awaitArrivals(1);
        pool.shutdown();
        assertEquals(List.of(queued, future), pool.shutdownNow());
        assertTerminates(pool);
        assertEquals(List.of(0, 1), List.of(queued.runs(), gate.interrupts()));
        assertFalse(future.isDone());
        pool.shutdown();
        assertEquals(List.of(), pool.shutdownNow());
        assertTrue(pool.isTerminated());
    }

    @OnBothPools
    void anUnusedPoolTerminatesWithinTheCall() throws Exception {
        assertFalse(pool.awaitTermination(-1, SECONDS));
        pool.shutdown();
        assertTrue(pool.isTerminated());
        assertTrue(pool.awaitTermination(0, SECONDS));
    }

    @OnBothPools
    void idleWorkersLeaveWhileAnotherIsStillBusy() throws Exception {
        pool.setCorePoolSize(3);
        pool.execute(gate);
        gate.awaitArrivals(1);
        pool.prestartAllCoreThreads();
        factory.threads().forEach(Await::parked);
        pool.shutdown();
        Await.until(() -> pool.getPoolSize() == 1);
        assertEquals(0, gate.interrupts());
    }

    @OnBothPools
    void aTaskThatShutsItsOwnPoolDownIsNotInterrupted() throws Exception {
        assertFalse(Await.result(pool.submit(() -> {
            pool.shutdown();
            return Thread.currentThread().isInterrupted();
        })));
        assertTerminates(pool);
    }

    @OnBothPools
    void everyWaiterWakesAndAnInterruptedOneThrows() throws Exception {
        List<Await.Call<Boolean>> waiters = Stream.generate(
                        () -> Await.inBackground(() -> pool.awaitTermination(1, DAYS)))
                .limit(3)
                .toList();
        waiters.forEach(waiter -> Await.parked(waiter.thread));
        waiters.get(0).thread.interrupt();
        assertInstanceOf(InterruptedException.class, Await.failure(waiters.get(0)));
        pool.shutdown();
        assertTrue(Await.result(waiters.get(1)));
        assertTrue(Await.result(waiters.get(2)));
    }

    @OnBothPools
    void closeWaitsForTheTasksWhereTheJdkHasIt() throws Exception {
        assertEquals(Runtime.version().feature() >= 19, pool instanceof AutoCloseable);
        if (pool instanceof AutoCloseable closeable) {
            try (closeable) {
                pool.execute(queued);
            }
            assertTrue(pool.isTerminated());
            assertEquals(1, queued.runs());
        }
    }

    @OnBothPools
    void aTaskThatIsNotYetDueIsHandedBackOrRemovedAndThePoolTerminates() throws Exception {
        ThreadPoolExecutor stopped = poolHolding(new NeverDue());
        assertEquals(1, stopped.shutdownNow().size());
        assertTerminates(stopped);

        NeverDue task = new NeverDue();
        ThreadPoolExecutor closed = poolHolding(task);
        closed.shutdown();
        assertFalse(closed.isTerminated());
        assertTrue(closed.remove(task));
        Await.until(closed::isTerminated);

        NeverDue cancelled = new NeverDue();
        ThreadPoolExecutor purged = poolHolding(cancelled);
        purged.shutdown();
        cancelled.cancel(false);
        purged.purge();
        Await.until(purged::isTerminated);
    }

    @SuppressWarnings("unchecked") // The queue is given nothing but NeverDue tasks.
    private static ThreadPoolExecutor poolHolding(NeverDue task) {
        BlockingQueue<?> delayed = new DelayQueue<NeverDue>();
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(0, 1, 1, DAYS, (BlockingQueue<Runnable>) delayed));
        pool.execute(task);
        return pool;
    }

    private static final class NeverDue extends FutureTask<Object> implements Delayed {
        NeverDue() {
            super(() -> null);
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(1, DAYS);
        }

        @Override
        public int compareTo(Delayed other) {
            return 0;
        }
    }
}
