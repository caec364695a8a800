package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.RETURNS_NULL;
import static org.poolproof.executor.support.ScriptedFactory.THROWS;
import static org.poolproof.executor.support.ScriptedFactory.WORKS;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Side;
import org.poolproof.executor.support.Wrapper;

/** The faults of the JDK's scheduled pool: the same steps on both, with what each then does. */
@ExtendWith(Pools.class)
@SuppressWarnings("FutureReturnValueIgnored") // Many tasks are there only to fill the queue.
class ScheduledFaultsTest {
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final RuntimeException failure = new RuntimeException("planned");

    private static ScheduledThreadPoolExecutor pool(int core, ThreadFactory factory) {
        return track(new ScheduledThreadPoolExecutor(core, factory));
    }

    private static void assertStranded(ScheduledThreadPoolExecutor pool) {
        assertEquals(1, pool.getQueue().size());
        assertEquals(0, pool.getPoolSize());
    }

    @OnBothPools
    void aScheduleThatThrowsNeverRunsLater(Side side) throws Exception {
        var pool = pool(0, new ScriptedFactory(THROWS));
        assertThrows(ScriptedFactory.NoThread.class, () -> pool.schedule(task, 1, MILLISECONDS));
        pool.execute(new Probe());
        finish(pool);
        assertEquals(side == Side.OURS ? 0 : 1, task.runs());
    }

    @OnBothPools
    void theQueueDrainsAndAHooksExceptionArrivesWhenNoSuccessorCanBeMade(Side side) throws Exception {
        ScriptedFactory factory = new ScriptedFactory(WORKS).thenAlways(THROWS);
        var pool = track(new ScheduledThreadPoolExecutor(1, factory) {
            @Override
            protected void afterExecute(Runnable finished, Throwable thrown) {
                if (task.runs() == 0) {
                    throw failure;
                }
            }
        });
        pool.execute(gate);
        pool.schedule(task, 1, MILLISECONDS);
        pool.shutdown();
        gate.open();
        if (side == Side.OURS) {
            assertSame(failure, factory.nextUncaught());
            assertTerminates(pool);
            assertEquals(1, task.runs());
        } else {
            assertInstanceOf(ScriptedFactory.NoThread.class, factory.nextUncaught());
            assertStranded(pool);
        }
    }

    @OnBothPools
    void aTaskThatCanGetNoWorkerIsRejected(Side side) throws Exception {
        var pool = pool(1, new ScriptedFactory(RETURNS_NULL));
        if (side == Side.OURS) {
            assertThrows(RejectedExecutionException.class, () -> pool.schedule(task, 1, MILLISECONDS));
            finish(pool);
        } else {
            pool.schedule(task, 1, MILLISECONDS);
            pool.shutdown();
            assertStranded(pool);
        }
        assertEquals(0, task.runs());
    }

    @OnBothPools
    void withALiveWorkerAFactoryThatRefusesCostsNoTask() throws Exception {
        var pool = pool(2, new ScriptedFactory(WORKS).thenAlways(RETURNS_NULL));
        pool.prestartCoreThread();
        Await.result(pool.schedule(task, 1, MILLISECONDS));
        assertEquals(1, task.runs());
    }

    @OnBothPools
    void aPeriodicTaskGoesOnWhenAFurtherWorkerCannotBeMade(Side side) throws Exception {
        var pool = pool(2, new ScriptedFactory(WORKS).thenAlways(THROWS));
        Future<?> periodic = pool.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
        if (side == Side.OURS) {
            Await.until(() -> task.runs() >= 3);
            assertFalse(periodic.isDone());
        } else {
            task.awaitRun();
            Await.until(() -> pool.getPoolSize() == 0);
            assertStranded(pool);
        }
    }

    @OnBothPools
    void aCoreSizeAboveTheCapacityStillGetsWorkers(Side side) throws Exception {
        var pool = pool(1 << 29, new ScriptedFactory());
        Future<?> future = pool.schedule(task, 1, MILLISECONDS);
        if (side == Side.OURS) {
            Await.result(future);
            assertEquals(1, task.runs());
        } else {
            assertStranded(pool);
        }
    }

    private class Vetoing extends ScheduledThreadPoolExecutor {
        Vetoing() {
            super(1, new ScriptedFactory());
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable next) {
            throw failure;
        }
    }

    @OnBothPools
    void aFutureFailsWithWhatBeforeExecuteThrew(Side side) throws Exception {
        var plain = track(new Vetoing());
        var wrapping = track(new Vetoing() {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable given, RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future);
            }
        });
        for (Vetoing pool : List.of(plain, wrapping)) {
            List<Future<?>> futures =
                    List.of(pool.schedule(task, 1, MILLISECONDS), pool.scheduleAtFixedRate(task, 0, 1, DAYS));
            Await.until(() -> pool.getCompletedTaskCount() >= 2);
            finish(pool);
            for (Future<?> future : futures) {
                if (side == Side.OURS) {
                    assertSame(failure, Await.failure(future));
                } else {
                    assertFalse(future.isDone());
                }
            }
        }
        assertEquals(0, task.runs());
    }

    @Test
    void futuresThatTravelInsideAScheduledTaskEndWithIt() throws Exception {
        var pool = track(new Vetoing());
        List<Callable<Integer>> one = List.of(() -> 1);
        assertSame(
                failure,
                Await.failure(pool.invokeAll(one, Await.SECONDS, SECONDS).get(0)));
        assertSame(
                failure,
                Await.failure(Await.inBackground(() -> pool.invokeAny(one))).getCause());
        FutureTask<Integer> callersOwn = new FutureTask<>(one.get(0));
        pool.schedule(callersOwn, 1, DAYS);
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        finish(pool);
        assertTrue(callersOwn.isCancelled());
    }

    @OnBothPools
    void cancellingTheLastTaskAfterShutdownTerminatesThePool(Side side) throws Exception {
        ScriptedFactory factory = new ScriptedFactory();
        var pool = pool(1, factory);
        Future<?> far = pool.schedule(task, 1, DAYS);
        pool.shutdown();
        Thread worker = factory.threads().get(0);
        Await.until(() -> !worker.isInterrupted() && worker.getState() == Thread.State.TIMED_WAITING);
        far.cancel(false);
        if (side == Side.OURS) {
            // Not awaitTermination, which would itself wake the worker.
            Await.until(pool::isTerminated);
        } else {
            assertEquals(List.of(far), List.copyOf(pool.getQueue()));
            assertTrue(pool.isTerminating());
        }
    }

    @Test
    void theLongestDelayDoesNotStarveAnOverduePeriodicTask() throws Exception {
        var pool = pool(1, new ScriptedFactory());
        pool.scheduleAtFixedRate(gate, 0, 1, NANOSECONDS);
        gate.awaitArrivals(1);
        ScheduledFuture<?> never = pool.schedule(task, Long.MAX_VALUE, NANOSECONDS);
        gate.open();
        gate.awaitArrivals(3);
        assertTrue(never.getDelay(DAYS) > 100_000);
        assertEquals(0, task.runs());
    }

    @Test
    void theLongestPeriodDoesNotWrapAround() throws Exception {
        var pool = pool(1, new ScriptedFactory());
        ScheduledFuture<?> rate = pool.scheduleAtFixedRate(task, 0, Long.MAX_VALUE, DAYS);
        ScheduledFuture<?> delay = pool.scheduleWithFixedDelay(task, 0, Long.MAX_VALUE, DAYS);
        Await.result(pool.schedule(() -> {}, 1, MILLISECONDS));
        assertEquals(2, task.runs());
        assertTrue(rate.getDelay(DAYS) > 100_000 && delay.getDelay(DAYS) > 100_000);
    }

    @OnBothPools
    void theLastWorkerSleepsUntilAFarTaskIsDue(Side side) throws Exception {
        ScriptedFactory factory = new ScriptedFactory();
        var pool = pool(0, factory);
        pool.setKeepAliveTime(1, MILLISECONDS);
        pool.setRemoveOnCancelPolicy(true);
        Future<?> far = pool.schedule(task, 1, DAYS);
        Thread worker = factory.threads().get(0);
        if (side == Side.OURS) {
            Await.until(() -> sleeps(worker) >= 1);
            Await.result(pool(1, factory).schedule(() -> {}, 100, MILLISECONDS));
            // One sleep for the keep-alive time and one for the task. The rest is room for a contended lock.
            assertTrue(sleeps(worker) <= 5, () -> sleeps(worker) + " sleeps in 100 keep-alive times");
        } else {
            Await.until(() -> sleeps(worker) > 20);
        }
        far.cancel(false);
        Await.until(() -> !worker.isAlive());
    }

    @Test
    void withNoKeepAliveTimeTheLastWorkerStillSleeps() {
        ScriptedFactory factory = new ScriptedFactory();
        var pool = pool(0, factory);
        pool.setKeepAliveTime(0, SECONDS);
        pool.schedule(task, 1, DAYS);
        Await.until(() -> factory.threads().get(0).getState() == Thread.State.TIMED_WAITING);
    }

    private static long sleeps(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
    }
}
