package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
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
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.after;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** When tasks run, on our scheduled pool and on the JDK's. */
@SuppressWarnings("FutureReturnValueIgnored") // Many tasks are there only to fill the queue.
class SchedulingTest {
    private final ScheduledThreadPoolExecutor pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()));
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final RuntimeException failure = new RuntimeException("planned");

    @OnBothPools
    void eachConstructorKeepsItsArgumentsAndHasTheDefaults() {
        ThreadFactory factory = Thread::new;
        RejectedExecutionHandler handler = new ThreadPoolExecutor.DiscardPolicy();
        var plain = new ScheduledThreadPoolExecutor(3);
        assertEquals(3, plain.getCorePoolSize());
        assertEquals(Integer.MAX_VALUE, plain.getMaximumPoolSize());
        assertEquals(10, plain.getKeepAliveTime(MILLISECONDS));
        assertInstanceOf(ThreadPoolExecutor.AbortPolicy.class, plain.getRejectedExecutionHandler());
        assertTrue(plain.getExecuteExistingDelayedTasksAfterShutdownPolicy());
        assertFalse(plain.getContinueExistingPeriodicTasksAfterShutdownPolicy());
        assertFalse(plain.getRemoveOnCancelPolicy());
        assertSame(factory, new ScheduledThreadPoolExecutor(0, factory).getThreadFactory());
        assertSame(handler, new ScheduledThreadPoolExecutor(0, handler).getRejectedExecutionHandler());
        var full = new ScheduledThreadPoolExecutor(0, factory, handler);
        assertSame(factory, full.getThreadFactory());
        assertSame(handler, full.getRejectedExecutionHandler());
    }

    @OnBothPools
    void badArgumentsAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> new ScheduledThreadPoolExecutor(-1));
        assertThrows(IllegalArgumentException.class, () -> pool.scheduleAtFixedRate(task, 0, 0, DAYS));
        assertThrows(IllegalArgumentException.class, () -> pool.scheduleWithFixedDelay(task, 0, -1, DAYS));
        List<Executable> withNull = List.of(
                () -> new ScheduledThreadPoolExecutor(1, (ThreadFactory) null),
                () -> new ScheduledThreadPoolExecutor(1, (RejectedExecutionHandler) null),
                () -> pool.schedule((Runnable) null, 1, DAYS),
                () -> pool.schedule((Callable<?>) null, 1, DAYS),
                () -> pool.schedule(task, 1, null),
                () -> pool.scheduleAtFixedRate(null, 0, 0, DAYS),
                () -> pool.scheduleWithFixedDelay(task, 0, 0, null),
                () -> pool.execute(null),
                () -> pool.submit(null, "result"));
        withNull.forEach(call -> assertThrows(NullPointerException.class, call));
        assertEquals(0, pool.getTaskCount());
    }

    @OnBothPools
    void aTaskNeverRunsBeforeItsDelayIsOver() throws Exception {
        long start = System.nanoTime();
        ScheduledFuture<Long> ran = pool.schedule(System::nanoTime, 20, MILLISECONDS);
        assertTrue(Await.result(ran) - start >= MILLISECONDS.toNanos(20));
        assertTrue(ran.getDelay(NANOSECONDS) <= 0);
    }

    @OnBothPools
    void everyWayOfSubmittingGivesItsResult() throws Exception {
        List<Callable<Integer>> one = List.of(() -> 1);
        assertNull(Await.result(pool.schedule(task, Long.MIN_VALUE, DAYS)));
        assertNull(Await.result(pool.submit(task)));
        assertEquals("given", Await.result(pool.submit(task, "given")));
        assertEquals(1, Await.result(pool.submit(one.get(0))));
        assertEquals(1, pool.invokeAll(one).get(0).get());
        assertEquals(1, pool.invokeAny(one));
        pool.execute(task);
        finish(pool);
        assertEquals(4, task.runs());
    }

    @OnBothPools
    void anEarlierTaskWakesTheWorkerThatSleepsForALaterOne() throws Exception {
        Thread worker = Await.result(pool.submit(Thread::currentThread));
        pool.schedule(task, 1, DAYS);
        Await.until(() -> worker.getState() == Thread.State.TIMED_WAITING);
        assertEquals("soon", Await.result(pool.schedule(() -> "soon", 1, MILLISECONDS)));
        assertEquals(0, task.runs());
    }

    @OnBothPools
    void tasksThatFallDueTogetherWakeAWorkerEach() throws Exception {
        ScriptedFactory factory = new ScriptedFactory();
        var three = track(new ScheduledThreadPoolExecutor(3, factory));
        three.prestartAllCoreThreads();
        factory.threads().forEach(Await::parked);
        for (int i = 0; i < 3; i++) {
            three.schedule(gate, 30, MILLISECONDS);
        }
        gate.awaitArrivals(3);
    }

    @OnBothPools
    void tasksWithNoDelayRunInSubmissionOrder() throws Exception {
        List<Integer> order = new ArrayList<>();
        pool.execute(gate);
        for (int i = 0; i < 1000; i++) {
            int number = i;
            // A negative delay counts as none, and jumps no queue.
            pool.schedule(() -> order.add(number), -i, SECONDS);
        }
        gate.open();
        finish(pool);
        assertEquals(IntStream.range(0, 1000).boxed().toList(), order);
    }

    @OnBothPools
    void futuresCompareByDeadlineEvenAcrossPools() {
        var other = track(new ScheduledThreadPoolExecutor(1));
        ScheduledFuture<?> late = pool.schedule(task, 3, DAYS);
        ScheduledFuture<?> early = pool.schedule(task, 1, DAYS);
        ScheduledFuture<?> between = other.schedule(task, 2, DAYS);
        assertEquals(
                List.of(early, between, late),
                Stream.of(late, between, early).sorted().toList());
        assertEquals(0, early.compareTo((Delayed) pool.getQueue().peek()));
        assertEquals(71, late.getDelay(TimeUnit.HOURS));
    }

    @OnBothPools
    void aFixedRateCountsFromTheDeadlineAndAFixedDelayFromTheEndOfTheRun() throws Exception {
        pool.execute(gate);
        ScheduledFuture<?> rate = pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        ScheduledFuture<?> between = pool.schedule(task, 1, DAYS);
        ScheduledFuture<?> delay = pool.scheduleWithFixedDelay(task, 0, 1, DAYS);
        ScheduledFuture<?> after = pool.schedule(task, 1, DAYS);
        gate.open();
        Await.result(pool.submit(() -> {}));
        assertEquals(2, task.runs());
        assertEquals(
                List.of(rate, between, after, delay),
                Stream.of(delay, after, between, rate).sorted().toList());
    }

    @OnBothPools
    void aPeriodicTaskNeverOverlapsItselfAndEndsWithItsFailure() {
        pool.setCorePoolSize(4);
        pool.prestartAllCoreThreads();
        Semaphore alone = new Semaphore(1);
        int[] runs = {0};
        Runnable overdue = () -> {
            assertTrue(alone.tryAcquire());
            if (++runs[0] == 500) {
                throw failure;
            }
            alone.release();
        };
        assertSame(failure, Await.failure(pool.scheduleAtFixedRate(overdue, 0, 1, NANOSECONDS)));
        Await.until(() -> pool.getActiveCount() == 0);
        assertEquals(500, runs[0]);
        assertTrue(pool.getQueue().isEmpty());
    }

    @OnBothPools
    void aPeriodicTaskThatIsCancelledWhileItRunsIsInterruptedAndNotRepeated() throws Exception {
        ScheduledFuture<?> future = pool.scheduleWithFixedDelay(gate, 0, 1, NANOSECONDS);
        gate.awaitArrivals(1);
        assertTrue(future.cancel(true));
        Await.result(pool.submit(task));
        assertEquals(1, gate.interrupts());
        assertFalse(task.wasInterrupted());
        assertTrue(pool.getQueue().isEmpty());
    }

    @OnBothPools
    void aCancelledTaskStaysQueuedUntilAPurgeUnlessThePolicyRemovesIt() {
        ScheduledFuture<?> kept = pool.schedule(task, 2, DAYS);
        pool.schedule(task, 1, DAYS).cancel(false);
        assertEquals(2, pool.getQueue().size());
        pool.purge();
        assertEquals(List.of(kept), List.copyOf(pool.getQueue()));
        pool.setRemoveOnCancelPolicy(true);
        assertTrue(pool.getRemoveOnCancelPolicy());
        kept.cancel(false);
        assertTrue(pool.getQueue().isEmpty());
    }

    @OnBothPools
    void removeTakesTheFutureAndLeavesItPending() {
        RunnableScheduledFuture<?> future = (RunnableScheduledFuture<?>) pool.schedule(task, 1, DAYS);
        assertFalse(pool.remove(task));
        assertTrue(pool.remove(future));
        assertFalse(pool.remove(future));
        assertFalse(future.isDone());
    }

    @OnBothPools
    void aPeriodicTaskThatACallerRemovesAndRunsGoesBackToTheQueue() {
        RunnableScheduledFuture<?> future = (RunnableScheduledFuture<?>) pool.scheduleAtFixedRate(task, 1, 2, DAYS);
        pool.remove(future);
        future.run();
        assertEquals(1, task.runs());
        assertEquals(List.of(future), List.copyOf(pool.getQueue()));
        assertEquals(2, future.getDelay(DAYS));
    }

    @OnBothPools
    void aPoolOfCoreSizeZeroRunsTasksOnOneWorkerThatThenLeaves() throws Exception {
        pool.setCorePoolSize(0);
        pool.schedule(task, 30, MILLISECONDS);
        Await.result(pool.schedule(task, 40, MILLISECONDS));
        assertEquals(2, task.runs());
        assertEquals(1, pool.getLargestPoolSize());
        Await.until(() -> pool.getPoolSize() == 0);
    }

    @OnBothPools
    void withCoreTimeOutOneWorkerStaysForAFarTaskAndLeavesWhenThatGoes() {
        pool.setCorePoolSize(3);
        pool.setRemoveOnCancelPolicy(true);
        ScheduledFuture<?> far = pool.schedule(task, 1, DAYS);
        pool.prestartAllCoreThreads();
        pool.allowCoreThreadTimeOut(true);
        Await.until(() -> pool.getPoolSize() == 1);
        far.cancel(false);
        Await.until(() -> pool.getPoolSize() == 0);
    }
}
