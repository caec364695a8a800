package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** Dropped futures, {@code resize}, the failure listener, the decorator, and what the builder refuses. */
@ExtendWith(Pools.class)
class OptionsTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Gate gate = new Gate();
    private final RuntimeException failure = new RuntimeException("planned");
    private final Callable<Object> failing = () -> {
        throw failure;
    };
    private final PoolBuilder builder = Executors.builder().threads(1).threadFactory(factory);

    private ThreadPoolExecutor busyPool() throws Exception {
        ThreadPoolExecutor pool = track(builder.build());
        pool.execute(gate);
        gate.awaitArrivals(1);
        return pool;
    }

    @Test
    void everyWayOfDroppingAFutureCancelsIt() throws Exception {
        builder.queueCapacity(1).cancelDroppedFutures();
        ThreadPoolExecutor pool = busyPool();
        Future<?> oldest = pool.submit(failing);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        assertTrue(pool.submit(failing).isCancelled());
        assertTrue(pool.invokeAll(List.of(failing)).get(0).isCancelled());
        assertInstanceOf(
                CancellationException.class,
                assertThrows(ExecutionException.class, () -> pool.invokeAny(List.of(failing)))
                        .getCause());

        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
        Future<?> newer = pool.submit(failing);
        assertEquals(List.of(true, false), List.of(oldest.isCancelled(), newer.isCancelled()));

        assertEquals(List.of(newer), pool.shutdownNow());
        assertTrue(newer.isCancelled());
        assertTrue(pool.submit(failing).isCancelled());
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        assertTrue(pool.submit(failing).isCancelled());
    }

    @Test
    void resizeMovesBothSizesInEitherDirectionOrNeither() {
        ThreadPoolExecutor pool = builder.build();
        pool.resize(5, 8);
        assertEquals(List.of(5, 8), List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize()));
        pool.resize(0, 2);
        assertThrows(IllegalArgumentException.class, () -> pool.resize(4, 3));
        assertEquals(List.of(0, 2), List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize()));
    }

    @Test
    void theListenerHearsOnceOfEachFailureWhoeverCatchesIt() throws Exception {
        List<List<Object>> heard = new CopyOnWriteArrayList<>();
        ThreadPoolExecutor pool = track(builder.failureListener((task, thrown) -> heard.add(List.of(task, thrown)))
                .build());
        Runnable executed = gate.thenThrow(failure);
        pool.execute(executed);
        Future<?> submitted = pool.submit(failing);
        FutureTask<Object> foreign = new FutureTask<>(failing);
        pool.execute(foreign);
        pool.submit(failing).cancel(false);
        pool.execute(new Probe());
        gate.open();
        finish(pool);
        assertEquals(
                List.of(List.of(executed, failure), List.of(submitted, failure), List.of(foreign, failure)), heard);
        assertEquals(List.of(failure), factory.remainingUncaught());
    }

    @Test
    void aThrowingListenerCostsNoTask() throws Exception {
        IllegalStateException broken = new IllegalStateException("listener");
        ThreadPoolExecutor pool = track(builder.failureListener((task, thrown) -> {
                    throw broken;
                })
                .build());
        assertSame(failure, Await.failure(pool.submit(failing)));
        assertSame(broken, factory.nextUncaught());
        assertEquals("next", Await.result(pool.submit(() -> "next")));
    }

    @Test
    void theDecoratorCarriesTheSubmittersContextToEveryKindOfTask() throws Exception {
        ThreadLocal<String> context = new ThreadLocal<>();
        ThreadPoolExecutor pool = track(builder.taskDecorator(task -> {
                    String captured = context.get();
                    return () -> {
                        context.set(captured);
                        task.run();
                    };
                })
                .build());
        context.set("submit");
        assertEquals("submit", Await.result(pool.submit(context::get)));
        context.set("execute");
        assertEquals("execute", Await.result(CompletableFuture.supplyAsync(context::get, pool)));
        context.set("invokeAny");
        assertEquals("invokeAny", pool.invokeAny(List.<Callable<String>>of(context::get)));
    }

    @Test
    void callersOfADecoratingPoolDealInTheirOwnTasks() throws Exception {
        List<Runnable> rejected = new ArrayList<>();
        builder.queueCapacity(3)
                .taskDecorator(task -> () -> task.run())
                .rejectionHandler((task, pool) -> rejected.add(task));
        ThreadPoolExecutor pool = busyPool();
        Probe removed = new Probe();
        Probe kept = new Probe();
        pool.execute(removed);
        pool.submit(failing).cancel(false);
        pool.execute(kept);
        pool.execute(gate);
        assertEquals(List.of(gate), rejected);
        assertTrue(pool.remove(removed));
        pool.purge();
        assertEquals(List.of(kept), pool.shutdownNow());
    }

    @Test
    void aWrapperThatThrowsBeforeItsTaskFailsTheFuture() {
        gate.open();
        ThreadPoolExecutor pool =
                track(builder.taskDecorator(task -> gate.thenThrow(failure)).build());
        assertSame(failure, Await.failure(pool.submit(new Probe())));
    }

    @Test
    void threadsAreNamedFromThePrefixAsPlainText() throws Exception {
        ThreadPoolExecutor pool =
                track(builder.threads(2).threadNamePrefix("io %d-").build());
        pool.prestartAllCoreThreads();
        assertEquals(
                List.of("io %d-1", "io %d-2"),
                factory.threads().stream().map(Thread::getName).toList());
    }

    private static void assertRefused(String reason, UnaryOperator<PoolBuilder> options) {
        PoolBuilder refused = options.apply(Executors.builder().threads(1));
        String message =
                assertThrows(IllegalArgumentException.class, refused::build).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void optionsThatMakeNoSenseAreRefusedWithTheReason() {
        assertRefused("above the maximum", b -> b.threads(3, 2));
        assertRefused("never be reached", b -> b.threads(1, 4));
        assertRefused("never be reached", b -> b.threads(1, 4).queue(new LinkedBlockingQueue<>()));
        assertRefused("maximum size above the core", PoolBuilder::growFirst);
        assertRefused(
                "always grows first", b -> b.threads(1, 2).queueCapacity(0).growFirst());
        assertRefused("never wait", b -> b.blockingSubmit(Duration.ofSeconds(1)));
        assertRefused("time limit above 0", b -> b.queueCapacity(1).blockingSubmit(Duration.ZERO));
        assertRefused("keep-alive time above 0", b -> b.keepAlive(Duration.ZERO).coreTimeOut());
        assertRefused("keep-alive time is negative", b -> b.keepAlive(Duration.ofNanos(-1)));
        assertRefused("capacity is negative", b -> b.queueCapacity(-1));
        assertRefused("a queue was given", b -> b.queueCapacity(1).queue(new SynchronousQueue<>()));
        assertRefused("sorts them", b -> b.queue(new PriorityBlockingQueue<>()).taskDecorator(task -> task));
    }
}
