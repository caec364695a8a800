package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.lang.ref.WeakReference;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.Executable;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** The factories of {@code Executors}, ours and the JDK's. */
@ExtendWith(Pools.class)
class FactoriesTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Probe task = new Probe();

    @OnBothPools
    void singleThreadExecutorsRunTasksInOrderOnOneThreadAndCannotBeReconfigured() throws Exception {
        for (ExecutorService single : List.of(
                Executors.newSingleThreadExecutor(),
                Executors.newSingleThreadExecutor(factory),
                Executors.newSingleThreadScheduledExecutor(),
                Executors.newSingleThreadScheduledExecutor(factory))) {
            assertFalse(track(single) instanceof ThreadPoolExecutor);
            List<Integer> order = new ArrayList<>();
            Set<Thread> threads = new HashSet<>();
            IntStream.range(0, 200)
                    .forEach(number -> single.execute(() -> {
                        order.add(number);
                        threads.add(Thread.currentThread());
                    }));
            finish(single);
            assertEquals(IntStream.range(0, 200).boxed().toList(), order);
            assertEquals(1, threads.size());
        }
        assertEquals(2, factory.threads().size());
    }

    @OnBothPools
    void aSingleThreadExecutorOutlivesATaskThatThrows() throws Exception {
        ExecutorService single = track(Executors.newSingleThreadExecutor(factory));
        RuntimeException failure = new RuntimeException("planned");
        single.execute(() -> {
            throw failure;
        });
        assertEquals("next", Await.result(single.submit(() -> "next")));
        assertSame(failure, factory.nextUncaught());
    }

    @OnBothPools
    void aForgottenSingleThreadExecutorFinishesItsTasksAndShutsDown() {
        Gate gate = new Gate();
        WeakReference<?> handle = forget(Executors.newSingleThreadExecutor(factory), gate, task);
        awaitCollection(handle);
        gate.open();
        Await.until(() -> !factory.threads().get(0).isAlive());
        assertEquals(1, task.runs());
        assertEquals(0, gate.interrupts());
    }

    @OnBothPools
    void aForgottenSingleThreadScheduledExecutorKeepsItsPeriodicTasks() {
        ScheduledExecutorService[] single = {Executors.newSingleThreadScheduledExecutor(factory)};
        Future<?> periodic = single[0].scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
        WeakReference<?> handle = forget(single[0]);
        single[0] = null;
        awaitCollection(handle);
        int before = task.runs();
        Await.until(() -> task.runs() > before + 20);
        assertTrue(periodic.cancel(false));
    }

    @Test
    void aTerminatedSingleThreadExecutorIsCollectedThoughItsFactoryRefersToIt() throws Exception {
        awaitCollection(terminatedExecutorKnownToItsFactory());
    }

    private static WeakReference<?> terminatedExecutorKnownToItsFactory() throws InterruptedException {
        ExecutorService[] owner = new ExecutorService[1];
        owner[0] = Executors.newSingleThreadExecutor(body -> new Thread(body, "worker of " + owner[0]));
        finish(owner[0]);
        return new WeakReference<>(owner[0]);
    }

    private static WeakReference<?> forget(ExecutorService executor, Runnable... tasks) {
        List.of(tasks).forEach(executor::execute);
        return new WeakReference<>(executor);
    }

    private static void awaitCollection(WeakReference<?> reference) {
        Await.until(() -> {
            System.gc();
            return reference.get() == null;
        });
    }

    @OnBothPools
    void aScheduledThreadPoolHasItsSizeAndFactory() {
        var plain = (ScheduledThreadPoolExecutor) Executors.newScheduledThreadPool(3);
        var custom = (ScheduledThreadPoolExecutor) Executors.newScheduledThreadPool(0, factory);
        assertEquals(3, plain.getCorePoolSize());
        assertEquals(0, custom.getCorePoolSize());
        assertSame(factory, custom.getThreadFactory());
    }

    @OnBothPools
    void unconfigurableWrappersForwardTheInterfaceAndHideThePool() throws Exception {
        ScheduledExecutorService pool = track(Executors.newScheduledThreadPool(1));
        ExecutorService plain = Executors.unconfigurableExecutorService(pool);
        ScheduledExecutorService scheduled = Executors.unconfigurableScheduledExecutorService(pool);
        assertFalse(plain instanceof ScheduledExecutorService || scheduled instanceof ThreadPoolExecutor);
        assertSame(
                Await.result(plain.submit(Thread::currentThread)),
                Await.result(scheduled.schedule(Thread::currentThread, 1, MILLISECONDS)));
        finish(plain);
        assertTrue(pool.isTerminated());
    }

    @OnBothPools
    void callableAdaptersRunWhatTheyAreGiven() throws Exception {
        assertNull(Executors.callable(task).call());
        assertEquals("given", Executors.callable(task, "given").call());
        assertEquals(2, task.runs());
        assertEquals(1, Executors.callable((PrivilegedAction<?>) () -> 1).call());
        assertEquals(
                2, Executors.callable((PrivilegedExceptionAction<?>) () -> 2).call());
    }

    @OnBothPools
    void theDefaultFactoryMakesNumberedUserThreads() {
        Thread thread = Executors.defaultThreadFactory().newThread(task);
        assertFalse(thread.isDaemon());
        assertTrue(thread.getName().matches("pool-\\d+-thread-1"), thread.getName());
    }

    @OnBothPools
    void badArgumentsAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> Executors.newScheduledThreadPool(-1));
        List<Executable> withNull = List.of(
                () -> Executors.newSingleThreadExecutor(null),
                () -> Executors.newSingleThreadScheduledExecutor(null),
                () -> Executors.newScheduledThreadPool(1, null),
                () -> Executors.unconfigurableExecutorService(null),
                () -> Executors.unconfigurableScheduledExecutorService(null),
                () -> Executors.callable((Runnable) null));
        withNull.forEach(call -> assertThrows(NullPointerException.class, call));
    }
}
