package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.RETURNS_NULL;
import static org.poolproof.executor.support.ScriptedFactory.START_THROWS;
import static org.poolproof.executor.support.ScriptedFactory.THROWS;
import static org.poolproof.executor.support.ScriptedFactory.WORKS;
import static org.poolproof.executor.support.ScriptedFactory.after;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** What the pool promises when threads cannot be made, for each way in which that can fail. */
@ExtendWith(Pools.class)
class ThreadFailureTest {
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final RuntimeException failure = new RuntimeException("planned");

    static List<ThreadFactory> failures() {
        return List.of(RETURNS_NULL, THROWS, START_THROWS);
    }

    /** With core size 0, so that a task is queued before its worker is made. */
    private static ThreadPoolExecutor pool(ThreadFactory factory) {
        return track(new ThreadPoolExecutor(0, 1, 1, DAYS, new LinkedBlockingQueue<>(), factory));
    }

    /** Has {@link #task} accepted behind a reservation, and lets that reservation fail after {@code meanwhile}. */
    private void queueBehindAFailingStart(ThreadPoolExecutor pool, Runnable meanwhile) throws Exception {
        Future<?> first = Await.runInBackground(() -> pool.execute(new Probe()));
        gate.awaitArrivals(1);
        pool.execute(task);
        meanwhile.run();
        gate.open();
        assertNotNull(Await.failure(first));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aTaskWithNoWorkerIsTakenBackAndTheCallSaysWhy(ThreadFactory fails) throws Exception {
        for (int core = 0; core <= 1; core++) {
            ThreadPoolExecutor pool = pool(new ScriptedFactory().thenAlways(fails));
            pool.setCorePoolSize(core);
            Class<? extends Throwable> expected =
                    fails.equals(RETURNS_NULL) ? RejectedExecutionException.class : ScriptedFactory.NoThread.class;
            assertThrows(expected, () -> pool.execute(task));
            assertEquals(
                    List.of(0, 0), List.of(pool.getPoolSize(), pool.getQueue().size()));
            finish(pool);
        }
        assertEquals(0, task.runs());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void taskQueuedBehindAnAbandonedReservationStillRuns(ThreadFactory fails) throws Exception {
        queueBehindAFailingStart(pool(new ScriptedFactory(after(gate, fails), fails, fails)), () -> {});
        task.awaitRun();
    }

    @ParameterizedTest
    @MethodSource("failures")
    void taskQueuedBehindAnAbandonedReservationRunsAfterShutdown(ThreadFactory fails) throws Exception {
        ThreadPoolExecutor pool = pool(new ScriptedFactory(after(gate, fails), fails));
        queueBehindAFailingStart(pool, pool::shutdown);
        Await.until(pool::isTerminated);
        assertEquals(1, task.runs());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void anAbandonedReservationTerminatesThePoolThatWaitedForIt(ThreadFactory fails) throws Exception {
        ThreadPoolExecutor pool = pool(new ScriptedFactory(after(gate, fails)));
        pool.setCorePoolSize(1);
        queueBehindAFailingStart(pool, () -> assertEquals(List.of(task), pool.shutdownNow()));
        assertTrue(pool.isTerminated());
    }

    @ParameterizedTest
    @ValueSource(strings = {"execute", "shutdown", "awaitTermination"})
    void afterALastingFailureTheNextCallTriesAgain(String call) throws Exception {
        ScriptedFactory factory = new ScriptedFactory(after(gate, THROWS)).thenAlways(THROWS);
        ThreadPoolExecutor pool = pool(factory);
        queueBehindAFailingStart(pool, () -> {});
        assertEquals(List.of(task), List.copyOf(pool.getQueue()));
        factory.thenAlways(WORKS);
        switch (call) {
            case "execute" -> pool.execute(new Probe());
            case "shutdown" -> pool.shutdown();
            default -> assertFalse(pool.awaitTermination(0, SECONDS));
        }
        task.awaitRun();
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aWorkerWithNoSuccessorReportsEachExceptionOnceAndStays(ThreadFactory fails) throws Exception {
        ScriptedFactory factory = new ScriptedFactory(WORKS).thenAlways(fails);
        ThreadPoolExecutor pool = pool(factory);
        pool.execute(gate.thenThrow(failure));
        pool.execute(gate.thenThrow(failure));
        pool.execute(task);
        gate.open();
        assertSame(task.awaitRun(), factory.threads().get(0));
        finish(pool);
        assertEquals(List.of(failure, failure), factory.remainingUncaught());
        assertEquals(3, pool.getCompletedTaskCount());
    }

    @Test
    void aThrowingUncaughtExceptionHandlerDoesNotCostTheLastWorker() throws Exception {
        ThreadPoolExecutor pool = pool(new ScriptedFactory(WORKS).thenAlways(THROWS));
        pool.execute(() -> Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {
            throw failure;
        }));
        pool.execute(gate.thenThrow(failure));
        pool.execute(task);
        gate.open();
        task.awaitRun();
        finish(pool);
    }

    @Test
    void discardOldestDoesNotRetryForEverWhenNoThreadComes() {
        ThreadPoolExecutor pool = pool(RETURNS_NULL);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
        pool.execute(task);
        assertEquals(1, pool.snapshot().rejected());
    }

    @Test
    void aThreadThatItsFactoryStartedIsRefusedAndRunsNothing() throws Exception {
        List<Thread> started = new ArrayList<>();
        ThreadPoolExecutor pool = pool(body -> {
            Thread thread = new Thread(body);
            thread.start();
            started.add(thread);
            return thread;
        });
        pool.setCorePoolSize(1);
        assertThrows(IllegalThreadStateException.class, () -> pool.execute(task));
        started.get(0).join();
        finish(pool);
        assertEquals(0, task.runs());
    }

    @Test
    void aThreadThatWasBeingMadeWhenShutdownNowReturnedIsNeverStarted() throws Exception {
        ScriptedFactory factory = new ScriptedFactory(after(gate, WORKS));
        ThreadPoolExecutor pool = pool(factory);
        pool.setCorePoolSize(1);
        Future<?> submission = Await.runInBackground(() -> pool.execute(task));
        gate.awaitArrivals(1);
        pool.shutdownNow();
        gate.open();
        assertInstanceOf(RejectedExecutionException.class, Await.failure(submission));
        assertEquals(Thread.State.NEW, factory.threads().get(0).getState());
        assertTrue(pool.isTerminated());
    }

    @Test
    void theLastWorkerStaysForATaskThatArrivesAsItTimesOut() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
                if (isEmpty() && first.getAndSet(false)) {
                    gate.run();
                    return null;
                }
                return super.poll(timeout, unit);
            }
        };
        ThreadPoolExecutor pool =
                track(new ThreadPoolExecutor(0, 1, 1, DAYS, queue, new ScriptedFactory(WORKS).thenAlways(THROWS)));
        Probe earlier = new Probe();
        pool.execute(earlier);
        gate.awaitArrivals(1);
        pool.execute(task);
        gate.open();
        assertSame(earlier.awaitRun(), task.awaitRun());
    }
}
