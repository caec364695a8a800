package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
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
import static org.poolproof.executor.support.ScriptedFactory.after;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.poolproof.core.Ctl;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Side;

/** Each deliberate difference from the JDK's pool: the same steps on both, with what each then does. */
class JdkFaultsTest {
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final RuntimeException failure = new RuntimeException("planned");

    private static ThreadPoolExecutor pool(int core, int max, ThreadFactory factory) {
        return track(new ThreadPoolExecutor(core, max, 1, DAYS, new LinkedBlockingQueue<>(), factory));
    }

    /** Ours runs the task and terminates. The JDK's has it queued with no worker, which nothing can now change. */
    private void assertOnlyTheJdkStrands(Side side, ThreadPoolExecutor pool) throws Exception {
        if (side == Side.OURS) {
            assertTerminates(pool);
            assertEquals(1, task.runs());
        } else {
            assertEquals(List.of(task), List.copyOf(pool.getQueue()));
            assertEquals(0, pool.getPoolSize());
            assertTrue(pool.isTerminating());
        }
    }

    @OnBothPools
    void taskQueuedBehindAReservationThatMeetsShutdownStillRuns(Side side) throws Exception {
        ThreadPoolExecutor pool = pool(1, 1, new ScriptedFactory(after(gate, WORKS)));
        Future<?> first = Await.runInBackground(() -> pool.execute(new Probe()));
        gate.awaitArrivals(1);
        pool.execute(task);
        pool.shutdown();
        gate.open();
        if (side == Side.OURS) {
            Await.result(first);
        } else {
            assertInstanceOf(RejectedExecutionException.class, Await.failure(first));
        }
        assertOnlyTheJdkStrands(side, pool);
    }

    @OnBothPools
    void aSubmissionThatThrowsNeverRunsLater(Side side) throws Exception {
        ThreadPoolExecutor pool = pool(0, 1, new ScriptedFactory(THROWS));
        assertThrows(ScriptedFactory.NoThread.class, () -> pool.execute(task));
        pool.execute(new Probe());
        finish(pool);
        assertEquals(side == Side.OURS ? 0 : 1, task.runs());
    }

    @OnBothPools
    void theQueueDrainsAndTheExceptionArrivesWhenNoSuccessorCanBeMade(Side side) throws Exception {
        ScriptedFactory factory = new ScriptedFactory(WORKS).thenAlways(THROWS);
        ThreadPoolExecutor pool = pool(1, 1, factory);
        pool.execute(gate.thenThrow(failure));
        pool.execute(task);
        pool.shutdown();
        gate.open();
        assertEquals(side == Side.OURS, factory.nextUncaught().equals(failure));
        assertOnlyTheJdkStrands(side, pool);
    }

    @OnBothPools
    void aTaskForWhichTheFactoryGivesNoWorkerIsRejected(Side side) throws Exception {
        ThreadPoolExecutor pool = pool(0, 1, new ScriptedFactory(RETURNS_NULL));
        if (side == Side.OURS) {
            assertThrows(RejectedExecutionException.class, () -> pool.execute(task));
        } else {
            pool.execute(task);
        }
        pool.shutdown();
        assertEquals(side == Side.OURS, pool.isTerminated());
        assertEquals(0, task.runs());
    }

    @OnBothPools
    void withALiveWorkerANullFromTheFactoryJustQueuesTheTask() throws Exception {
        ThreadPoolExecutor pool = pool(2, 2, new ScriptedFactory(WORKS, RETURNS_NULL));
        pool.execute(gate);
        pool.execute(task);
        assertEquals(List.of(task), List.copyOf(pool.getQueue()));
        gate.open();
        finish(pool);
        assertEquals(1, task.runs());
    }

    @OnBothPools
    void aMaximumAboveCapacityActsAsCapacity(Side side) throws Exception {
        ThreadPoolExecutor pool = pool(0, 1 << 29, new ScriptedFactory());
        pool.execute(task);
        pool.shutdown();
        assertEquals(1 << 29, pool.getMaximumPoolSize());
        assertOnlyTheJdkStrands(side, pool);
    }

    @Test
    void everySizeAboveCapacityActsAsCapacity() throws Exception {
        for (int size : new int[] {Ctl.CAPACITY, 1 << 29, (1 << 29) + 1, 1 << 30, Integer.MAX_VALUE}) {
            for (int core : new int[] {0, size}) {
                ThreadPoolExecutor pool = new ThreadPoolExecutor(core, size, 1, DAYS, new SynchronousQueue<>());
                Gate held = new Gate();
                Collections.nCopies(3, held).forEach(pool::execute);
                held.awaitArrivals(3);
                held.open();
                finish(pool);
            }
        }
    }

    private ThreadPoolExecutor poolWhoseBeforeHookThrows(ScriptedFactory factory) {
        return track(new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), factory) {
            @Override
            protected void beforeExecute(Thread thread, Runnable next) {
                throw failure;
            }
        });
    }

    @OnBothPools
    void aThrowingBeforeHookEndsTheFuture(Side side) throws Exception {
        ScriptedFactory factory = new ScriptedFactory();
        ThreadPoolExecutor pool = poolWhoseBeforeHookThrows(factory);
        Future<?> submitted = pool.submit(task);
        FutureTask<Object> foreign = new FutureTask<>(task, null);
        pool.execute(foreign);
        assertSame(failure, factory.nextUncaught());
        assertSame(failure, factory.nextUncaught());
        assertEquals(side == Side.OURS, submitted.isDone());
        assertEquals(side == Side.OURS, foreign.isCancelled());
        if (side == Side.OURS) {
            assertSame(failure, Await.failure(submitted));
        }
    }

    @Test
    void aThrowingBeforeHookEndsInvokeAllAndInvokeAny() throws Exception {
        ThreadPoolExecutor pool = poolWhoseBeforeHookThrows(new ScriptedFactory());
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
        for (Future<Integer> future : Await.result(Await.inBackground(() -> pool.invokeAll(tasks)))) {
            assertSame(failure, Await.failure(future));
        }
        assertSame(
                failure,
                Await.failure(Await.inBackground(() -> pool.invokeAny(tasks))).getCause());
        finish(pool);
    }
}
