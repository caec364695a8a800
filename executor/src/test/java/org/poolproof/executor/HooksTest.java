package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** The three hooks, and tasks that throw, alike on both pools. */
class HooksTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final RuntimeException failure = new RuntimeException("planned");
    private final List<List<Object>> events = new CopyOnWriteArrayList<>();
    private final Gate gate = new Gate();
    private volatile String throwingHook = "";
    private final ThreadPoolExecutor pool =
            track(new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), factory) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    hook("before", task, thread == Thread.currentThread());
                }

                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    hook("after", task, thrown);
                }

                @Override
                protected void terminated() {
                    hook("terminated", getPoolSize(), isTerminated());
                }
            });

    private void hook(String name, Object first, Object second) {
        events.add(Arrays.asList(name, first, second));
        if (throwingHook.equals(name)) {
            throwingHook = "";
            throw failure;
        }
    }

    @OnBothPools
    void hooksSurroundEachTaskAndEndWithOneTermination() throws Exception {
        Runnable throwing = gate.thenThrow(failure);
        pool.execute(throwing);
        Future<?> caught = pool.submit(throwing);
        gate.open();
        finish(pool);
        pool.shutdownNow();
        assertEquals(
                List.of(
                        List.of("before", throwing, true),
                        List.of("after", throwing, failure),
                        List.of("before", caught, true),
                        Arrays.asList("after", caught, null),
                        List.of("terminated", 0, false)),
                events);
        assertEquals(2, pool.getCompletedTaskCount());
        assertEquals(List.of(failure), factory.remainingUncaught());
    }

    @OnBothPools
    void aThreadWhoseTaskThrowsIsReplaced() throws Exception {
        Probe next = new Probe();
        pool.execute(gate.thenThrow(failure));
        pool.execute(next);
        gate.open();
        assertSame(failure, factory.nextUncaught());
        assertSame(next.awaitRun(), factory.threads().get(1));
        assertEquals(List.of(1, 1), List.of(pool.getPoolSize(), pool.getLargestPoolSize()));
    }

    @OnBothPools
    void aThreadWhoseTaskThrowsAfterTheLastTaskIsNotReplaced() throws Exception {
        pool.execute(gate.thenThrow(failure));
        gate.awaitArrivals(1);
        pool.shutdownNow();
        assertTerminates(pool);
        assertEquals(List.of(failure), factory.remainingUncaught());
        assertEquals(1, factory.threads().size());
    }

    @OnBothPools
    void aThrowingBeforeHookSkipsItsTaskOnly() throws Exception {
        throwingHook = "before";
        assertEquals(List.of(0, 1), runTwo());
    }

    @OnBothPools
    void aThrowingAfterHookCostsNoTask() throws Exception {
        throwingHook = "after";
        assertEquals(List.of(1, 1), runTwo());
    }

    private List<Integer> runTwo() throws Exception {
        Probe first = new Probe();
        Probe second = new Probe();
        pool.execute(first);
        assertSame(failure, factory.nextUncaught());
        pool.execute(second);
        finish(pool);
        return List.of(first.runs(), second.runs());
    }

    @OnBothPools
    void aThrowingTerminationHookStillTerminates() {
        throwingHook = "terminated";
        assertSame(failure, assertThrows(RuntimeException.class, pool::shutdown));
        assertTrue(pool.isTerminated());
    }
}
