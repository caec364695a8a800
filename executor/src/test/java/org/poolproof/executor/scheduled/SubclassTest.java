package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.poolproof.executor.Executors;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Side;
import org.poolproof.executor.support.Wrapper;

/** What subclasses rely on, on our scheduled pool and on the JDK's. */
class SubclassTest {
    private final Probe task = new Probe();
    private final List<Object> seen = new CopyOnWriteArrayList<>();

    private class Wrapping extends ScheduledThreadPoolExecutor {
        Wrapping() {
            super(1, new ScriptedFactory());
        }

        <V> RunnableScheduledFuture<V> wrap(RunnableScheduledFuture<V> future) {
            return new Wrapper<>(future);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> future) {
            seen.add(runnable);
            return wrap(future);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> callable, RunnableScheduledFuture<V> future) {
            seen.add(callable);
            return wrap(future);
        }
    }

    @OnBothPools
    void theCallerTheHooksTheQueueAndShutdownNowAllSeeTheWrapper() throws Exception {
        var pool = track(new Wrapping() {
            @Override
            protected void beforeExecute(Thread thread, Runnable running) {
                seen.add(running);
            }

            @Override
            protected void afterExecute(Runnable running, Throwable thrown) {
                seen.add(running);
            }
        });
        Callable<String> callable = () -> "result";
        Future<String> ran = pool.submit(callable);
        assertInstanceOf(Wrapper.class, ran);
        assertEquals("result", Await.result(ran));
        Await.until(() -> seen.size() == 3);
        Future<?> far = pool.schedule(task, 1, DAYS);
        assertEquals(List.of(callable, ran, ran, task), seen);
        assertSame(far, pool.getQueue().peek());
        assertTrue(pool.getQueue().contains((Runnable) far));
        assertEquals(List.of(far), pool.shutdownNow());
    }

    @OnBothPools
    void everyRunOfAPeriodicTaskGoesThroughItsWrapper() throws Exception {
        AtomicInteger wrapperRuns = new AtomicInteger();
        var pool = track(new Wrapping() {
            @Override
            <V> RunnableScheduledFuture<V> wrap(RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future) {
                    @Override
                    public void run() {
                        wrapperRuns.incrementAndGet();
                        super.run();
                    }
                };
            }
        });
        Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, MILLISECONDS);
        Await.until(() -> task.runs() >= 3);
        finish(pool);
        assertTrue(wrapperRuns.get() >= task.runs());
        assertTrue(periodic.isCancelled());
        assertEquals(List.of(task), seen);
    }

    @OnBothPools
    void aPeriodicTaskRepeatsWhenItsWrapperRunsItOnAnotherThread() {
        var elsewhere = track(Executors.newFixedThreadPool(1));
        var pool = track(new Wrapping() {
            @Override
            <V> RunnableScheduledFuture<V> wrap(RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future) {
                    @Override
                    public void run() {
                        elsewhere.execute(future);
                    }
                };
            }
        });
        Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, MILLISECONDS);
        Await.until(() -> task.runs() >= 3);
        periodic.cancel(false);
    }

    @OnBothPools
    void aWrapperMayReportADelayOfItsOwn() throws Exception {
        var pool = track(new Wrapping() {
            @Override
            <V> RunnableScheduledFuture<V> wrap(RunnableScheduledFuture<V> future) {
                return new Wrapper<>(future) {
                    @Override
                    public long getDelay(TimeUnit unit) {
                        return super.getDelay(unit) - unit.convert(1, DAYS);
                    }
                };
            }
        });
        assertEquals("a day early", Await.result(pool.schedule(() -> "a day early", 1, DAYS)));
    }

    @OnBothPools
    void wrappedTasksKeepTheirOrder() throws Exception {
        var pool = track(new Wrapping());
        Gate gate = new Gate();
        List<Integer> order = new ArrayList<>();
        pool.execute(gate);
        IntStream.range(0, 500).forEach(number -> pool.execute(() -> order.add(number)));
        gate.open();
        finish(pool);
        assertEquals(IntStream.range(0, 500).boxed().toList(), order);
    }

    @OnBothPools
    void aWrappedTaskCanBeRemovedAndPurged() {
        var pool = track(new Wrapping());
        assertTrue(pool.remove((Runnable) pool.schedule(task, 1, DAYS)));
        pool.schedule(task, 1, DAYS).cancel(false);
        pool.purge();
        assertTrue(pool.getQueue().isEmpty());
    }

    @OnBothPools
    void removeOnCancelReachesAWrappedTaskOnlyInOurPool(Side side) {
        var pool = track(new Wrapping());
        pool.setRemoveOnCancelPolicy(true);
        pool.schedule(task, 1, DAYS).cancel(false);
        assertEquals(side == Side.OURS ? 0 : 1, pool.getQueue().size());
    }

    @OnBothPools
    void executeAndSubmitGoThroughSchedule() throws Exception {
        var pool = track(new ScheduledThreadPoolExecutor(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable runnable, long delay, TimeUnit unit) {
                seen.add("runnable");
                return super.schedule(runnable, delay, unit);
            }

            @Override
            public <V> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
                seen.add("callable");
                return super.schedule(callable, delay, unit);
            }
        });
        pool.execute(task);
        Await.result(pool.submit(task));
        Await.result(pool.submit(task, 1));
        Await.result(pool.submit(() -> 1));
        assertEquals(List.of("runnable", "runnable", "callable", "callable"), seen);
    }

    @OnBothPools
    void aPeriodicTaskSurvivesAnAfterExecuteThatThrows() {
        var pool = track(new Wrapping() {
            @Override
            protected void afterExecute(Runnable running, Throwable thrown) {
                throw new IllegalStateException("planned");
            }
        });
        Future<?> periodic = pool.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
        Await.until(() -> task.runs() >= 3);
        assertFalse(periodic.isDone());
    }
}
