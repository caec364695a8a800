package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Side;

/** What each kind of shutdown does to each kind of task, on our scheduled pool and on the JDK's. */
class ShutdownPoliciesTest {
    private final ScheduledThreadPoolExecutor pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()));
    private final Gate gate = new Gate();
    private final Probe task = new Probe();

    @OnBothPools
    void byDefaultDelayedTasksStillRunAndPeriodicOnesAreCancelled() throws Exception {
        pool.execute(gate);
        Future<?> delayed = pool.schedule(task, 20, MILLISECONDS);
        Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        pool.shutdown();
        assertTrue(periodic.isCancelled());
        gate.open();
        assertTerminates(pool);
        assertNull(Await.result(delayed));
        assertEquals(1, task.runs());
    }

    @OnBothPools
    void withTheDelayedPolicyOffOnlyTasksThatAreDueStillRun() throws Exception {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        assertFalse(pool.getExecuteExistingDelayedTasksAfterShutdownPolicy());
        pool.execute(gate);
        Future<?> due = pool.submit(task);
        Future<?> far = pool.schedule(task, 1, DAYS);
        pool.shutdown();
        assertTrue(far.isCancelled());
        gate.open();
        assertTerminates(pool);
        assertNull(Await.result(due));
    }

    @OnBothPools
    void policiesCancelNothingBeforeAShutdown() {
        Future<?> delayed = pool.schedule(task, 1, DAYS);
        Future<?> periodic = pool.scheduleAtFixedRate(task, 1, 1, DAYS);
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        assertFalse(delayed.isDone() || periodic.isDone());
    }

    @OnBothPools
    void turningTheDelayedPolicyOffAfterShutdownEndsTheWait() throws Exception {
        Future<?> far = pool.schedule(task, 1, DAYS);
        pool.shutdown();
        assertFalse(far.isDone() || pool.isTerminated());
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        assertTrue(far.isCancelled());
        assertTerminates(pool);
    }

    @OnBothPools
    void periodicTasksGoOnAfterShutdownUntilThePolicyIsTurnedOff() throws Exception {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        assertTrue(pool.getContinueExistingPeriodicTasksAfterShutdownPolicy());
        pool.setCorePoolSize(2);
        Future<?> busy = pool.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
        Future<?> far = pool.scheduleWithFixedDelay(task, 1, 1, DAYS);
        pool.shutdown();
        int atShutdown = task.runs();
        Await.until(() -> task.runs() > atShutdown + 5);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        assertTerminates(pool);
        assertTrue(busy.isCancelled() && far.isCancelled());
    }

    @OnBothPools
    void aPeriodicTaskThatIsRunningAtShutdownEndsItsRunAndIsCancelled() throws Exception {
        Future<?> periodic = pool.scheduleAtFixedRate(gate, 0, 1, DAYS);
        gate.awaitArrivals(1);
        pool.shutdown();
        gate.open();
        assertTerminates(pool);
        assertTrue(periodic.isCancelled());
        assertEquals(0, gate.interrupts());
    }

    @OnBothPools
    void shutdownClearsCancelledTasksAway() throws Exception {
        pool.schedule(task, 1, DAYS).cancel(false);
        finish(pool);
    }

    @OnBothPools
    void shutdownNowHandsBackPendingFuturesAndEndsARunningPeriodicTask() throws Exception {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> running = pool.scheduleAtFixedRate(gate, 0, 1, DAYS);
        gate.awaitArrivals(1);
        Set<Future<?>> queued =
                Set.of(pool.submit(task), pool.schedule(task, 1, DAYS), pool.scheduleAtFixedRate(task, 1, 1, DAYS));
        assertEquals(queued, Set.copyOf(pool.shutdownNow()));
        assertTerminates(pool);
        assertTrue(running.isCancelled());
        assertEquals(1, gate.interrupts());
        assertTrue(queued.stream().noneMatch(Future::isDone));
    }

    @OnBothPools
    void aHandedBackTaskCanBeRunOnlyIfItIsOurs(Side side) {
        Future<?> future = pool.schedule(task, 1, DAYS);
        pool.shutdownNow().forEach(Runnable::run);
        assertEquals(side == Side.OURS ? 1 : 0, task.runs());
        assertEquals(side == Side.JDK, future.isCancelled());
    }

    @OnBothPools
    void afterShutdownTheHandlerGetsTheFuture() {
        pool.shutdown();
        assertThrows(RejectedExecutionException.class, () -> pool.execute(task));
        assertThrows(RejectedExecutionException.class, () -> pool.scheduleAtFixedRate(task, 0, 1, DAYS));
        List<Object> seen = new ArrayList<>();
        pool.setRejectedExecutionHandler((rejected, executor) -> seen.addAll(List.of(rejected, executor)));
        Future<?> future = pool.schedule(task, 1, DAYS);
        assertEquals(List.of(future, pool), seen);
    }
}
