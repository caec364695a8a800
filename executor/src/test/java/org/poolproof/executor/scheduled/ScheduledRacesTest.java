package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.WORKS;
import static org.poolproof.executor.support.ScriptedFactory.after;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Wrapper;

/**
 * Races, made certain. The pool reads a wrapper's delay after it has looked at the run state and before it queues the
 * task, so a wrapper can hold a thread in just that gap.
 */
@ExtendWith(Pools.class)
@SuppressWarnings("FutureReturnValueIgnored") // A call that is run in the background returns a future.
class ScheduledRacesTest {
    private final Gate gap = new Gate();
    private final Probe task = new Probe();

    /** A pool that calls {@code hold} each time it reads a task's delay. */
    private static ScheduledThreadPoolExecutor poolWith(Runnable hold) {
        return track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable given, RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future) {
                    @Override
                    public long getDelay(TimeUnit unit) {
                        hold.run();
                        return super.getDelay(unit);
                    }
                };
            }
        });
    }

    private ScheduledThreadPoolExecutor poolThatHoldsTheReturnToTheQueue() {
        return poolWith(() -> {
            if (task.runs() > 0) {
                gap.run();
            }
        });
    }

    private Future<?> periodicTaskOnItsWayBack(ScheduledThreadPoolExecutor pool) throws InterruptedException {
        Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        gap.awaitArrivals(1);
        return periodic;
    }

    private void assertEndsCancelled(ScheduledThreadPoolExecutor pool, Future<?> periodic) throws InterruptedException {
        gap.open();
        assertTerminates(pool);
        assertTrue(periodic.isCancelled());
        assertEquals(1, task.runs());
        assertEquals(1, pool.snapshot().completed());
        assertEquals(1, pool.snapshot().cancelled());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTaskThatIsQueuedAfterThePoolHasTerminatedIsRejected(boolean periodic) throws Exception {
        var pool = poolWith(gap);
        Future<?> call = Await.inBackground(
                () -> periodic ? pool.scheduleAtFixedRate(task, 0, 1, DAYS) : pool.schedule(task, 0, DAYS));
        gap.awaitArrivals(1);
        finish(pool);
        gap.open();
        assertInstanceOf(RejectedExecutionException.class, Await.failure(call));
        assertTrue(pool.getQueue().isEmpty());
    }

    @Test
    void aTaskWhoseWorkerIsStillBeingMadeAtShutdownRuns() throws Exception {
        var pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory(after(gap, WORKS))));
        Future<Future<?>> call = Await.inBackground(() -> pool.schedule(task, 1, MILLISECONDS));
        gap.awaitArrivals(1);
        pool.shutdown();
        gap.open();
        Await.result(Await.result(call));
        assertTerminates(pool);
    }

    @Test
    void aPeriodicTaskThatShutdownMissedIsCancelled() throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        pool.shutdown();
        assertEndsCancelled(pool, periodic);
    }

    @Test
    void aPeriodicTaskThatShutdownNowMissedIsCancelled() throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        assertEquals(List.of(), pool.shutdownNow());
        assertEndsCancelled(pool, periodic);
    }

    @Test
    void aPeriodicTaskThatIsHandedBackJustAfterItsReturnIsNotAlsoCancelled() throws Exception {
        // The return to the queue starts the missing core worker, and waits in the factory.
        var pool = track(new ScheduledThreadPoolExecutor(2, new ScriptedFactory(WORKS, after(gap, WORKS))));
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        assertEquals(List.of(periodic), pool.shutdownNow());
        assertTerminates(pool);
        assertFalse(periodic.isDone());
    }

    @Test
    void aPeriodicTaskThatAChangeOfPolicyMissedIsCancelled() throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        pool.shutdown();
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        assertEndsCancelled(pool, periodic);
    }

    @Test
    void aPeriodicTaskThatIsCancelledOnItsWayBackDoesNotHoldUpTermination() throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        pool.shutdown();
        periodic.cancel(false);
        assertEndsCancelled(pool, periodic);
    }

    @Test
    void aPolicyThatIsTurnedOnJustBeforeShutdownSavesAPeriodicTaskOnItsWayBack() throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        pool.shutdown();
        gap.open();
        Await.until(() -> pool.getCompletedTaskCount() == 1);
        assertEquals(List.of(periodic), List.copyOf(pool.getQueue()));
        assertFalse(periodic.isDone());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancellationOnTheWayBackFollowsTheRemovalPolicy(boolean removeOnCancel) throws Exception {
        var pool = poolThatHoldsTheReturnToTheQueue();
        pool.setRemoveOnCancelPolicy(removeOnCancel);
        Future<?> periodic = periodicTaskOnItsWayBack(pool);
        periodic.cancel(false);
        gap.open();
        Await.until(() -> pool.getCompletedTaskCount() == 1);
        assertEquals(removeOnCancel ? 0 : 1, pool.getQueue().size());
        pool.shutdown();
        assertEndsCancelled(pool, periodic);
    }

    @Test
    void aTaskThatFallsDueWhileShutdownIsCancellingItDoesNotRun() throws Exception {
        Gate busy = new Gate();
        var pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable given, RunnableScheduledFuture<V> future) {
                Thread submitter = Thread.currentThread();
                return !given.equals(task)
                        ? future
                        : new Wrapper<>(future) {
                            @Override
                            public long getDelay(TimeUnit unit) {
                                // The queue has it as due, and the shutdown finds it not quite so.
                                return submitter.equals(Thread.currentThread()) ? 0 : 1;
                            }

                            @Override
                            public boolean cancel(boolean mayInterruptIfRunning) {
                                if (!getQueue().isEmpty()) {
                                    gap.run();
                                }
                                return super.cancel(mayInterruptIfRunning);
                            }
                        };
            }
        });
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        pool.execute(busy);
        Future<?> future = pool.submit(task);
        Future<?> shutdown = Await.runInBackground(pool::shutdown);
        gap.awaitArrivals(1);
        busy.open();
        assertTerminates(pool);
        assertTrue(future.isCancelled());
        assertEquals(0, task.runs());
        gap.open();
        Await.result(shutdown);
    }

    @Test
    void aPeriodicTaskThatAWorkerTakesBeforeShutdownReachesItDoesNotRun() throws Exception {
        Gate busy = new Gate();
        var pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable given, RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future) {
                    @Override
                    public boolean isPeriodic() {
                        gap.run();
                        return super.isPeriodic();
                    }
                };
            }
        });
        pool.execute(busy);
        busy.awaitArrivals(1);
        Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        Future<?> shutdown = Await.runInBackground(pool::shutdown);
        gap.awaitArrivals(1);
        busy.open();
        assertTerminates(pool);
        assertTrue(periodic.isCancelled());
        assertEquals(0, task.runs());
        gap.open();
        Await.result(shutdown);
    }

    @Test
    void aPeriodicTaskFailsIfItsWrapperThrowsOnTheWayBack() {
        RuntimeException failure = new RuntimeException("planned");
        var pool = poolWith(() -> {
            if (task.runs() > 0) {
                throw failure;
            }
        });
        assertSame(failure, Await.failure(pool.scheduleAtFixedRate(task, 0, 1, DAYS)));
    }
}
