package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.track;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** Prestart, keep-alive and live changes of size, alike on both pools. */
class SizingTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Gate gate = new Gate();

    /** A pool at its maximum size, with every worker at the gate. */
    private ThreadPoolExecutor busyPool(int core, int max, long keepAlive, TimeUnit unit) throws Exception {
        ThreadPoolExecutor pool =
                track(new ThreadPoolExecutor(core, max, keepAlive, unit, new SynchronousQueue<>(), factory));
        Collections.nCopies(max, gate).forEach(pool::execute);
        gate.awaitArrivals(max);
        return pool;
    }

    private ThreadPoolExecutor idlePool(int core, int max, long keepAlive, TimeUnit unit) throws Exception {
        ThreadPoolExecutor pool = busyPool(core, max, keepAlive, unit);
        gate.open();
        Await.until(() -> pool.getCompletedTaskCount() == max);
        factory.threads().forEach(Await::parked);
        return pool;
    }

    /** Waits until {@code size} threads are left, each asleep in the given way, so that no more will leave by now. */
    private void assertSettlesAt(int size, Thread.State asleep, ThreadPoolExecutor pool) {
        Await.until(() -> factory.threads().stream()
                .map(Thread::getState)
                .filter(state -> state != Thread.State.TERMINATED)
                .toList()
                .equals(Collections.nCopies(size, asleep)));
        assertEquals(size, pool.getPoolSize());
    }

    @OnBothPools
    void prestartFillsTheCoreAndNoMore() {
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(3, 5, 0, SECONDS, new SynchronousQueue<>(), factory));
        assertTrue(pool.prestartCoreThread());
        assertEquals(2, pool.prestartAllCoreThreads());
        assertFalse(pool.prestartCoreThread());
        assertSettlesAt(3, Thread.State.WAITING, pool);
        assertEquals(0, pool.getActiveCount());
        pool.shutdown();
        assertFalse(pool.prestartCoreThread());
    }

    @OnBothPools
    void prestartedWorkersRunTasksThatTheQueueCameWith() {
        Probe task = new Probe();
        ThreadPoolExecutor pool =
                track(new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(List.of(task))));
        assertEquals(1, pool.prestartAllCoreThreads());
        task.awaitRun();
    }

    @OnBothPools
    void idleWorkersLeaveDownToTheCoreSize() throws Exception {
        ThreadPoolExecutor pool = busyPool(2, 5, 1, MILLISECONDS);
        gate.open();
        Await.until(() -> pool.getCompletedTaskCount() == 5 && pool.getPoolSize() <= 2);
        assertSettlesAt(2, Thread.State.WAITING, pool);
        assertEquals(5, pool.getLargestPoolSize());
    }

    @OnBothPools
    void coreTimeOutEmptiesASleepingPoolWhichThenStartsAgain() throws Exception {
        ThreadPoolExecutor pool = idlePool(2, 2, 1, MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);
        assertSettlesAt(0, Thread.State.WAITING, pool);
        assertEquals("again", Await.result(pool.submit(() -> "again")));
    }

    @OnBothPools
    void aShorterKeepAliveAppliesToWorkersThatAreAlreadyWaiting() throws Exception {
        ThreadPoolExecutor pool = idlePool(1, 3, 1, DAYS);
        pool.setKeepAliveTime(1, MILLISECONDS);
        Await.until(() -> pool.getPoolSize() <= 1);
        assertSettlesAt(1, Thread.State.WAITING, pool);
    }

    @OnBothPools
    void aSmallerCoreSizeLetsSleepingWorkersTimeOut() throws Exception {
        ThreadPoolExecutor pool = idlePool(3, 3, 1, MILLISECONDS);
        pool.setCorePoolSize(1);
        Await.until(() -> pool.getPoolSize() <= 1);
        assertSettlesAt(1, Thread.State.WAITING, pool);
    }

    @OnBothPools
    void aSmallerMaximumSendsIdleWorkersAwayAtOnce() throws Exception {
        ThreadPoolExecutor pool = idlePool(0, 4, 1, DAYS);
        pool.setMaximumPoolSize(2);
        assertSettlesAt(2, Thread.State.TIMED_WAITING, pool);
    }

    @OnBothPools
    void aSmallerMaximumLetsBusyWorkersFinishFirst() throws Exception {
        ThreadPoolExecutor pool = busyPool(0, 3, 1, DAYS);
        pool.setMaximumPoolSize(1);
        assertEquals(3, pool.getPoolSize());
        gate.open();
        assertSettlesAt(1, Thread.State.TIMED_WAITING, pool);
        assertEquals(0, gate.interrupts());
    }

    @OnBothPools
    void aLargerCoreSizeStartsWorkersForQueuedTasksOnly() throws Exception {
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(1, 9, 1, DAYS, new LinkedBlockingQueue<>(), factory));
        Collections.nCopies(3, gate).forEach(pool::execute);
        pool.setCorePoolSize(9);
        gate.awaitArrivals(3);
        assertEquals(3, pool.getPoolSize());
    }
}
