package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.THROWS;
import static org.poolproof.executor.support.ScriptedFactory.after;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** Each test runs with a direct hand-off and with a queue of 1. */
@ParameterizedClass
@ValueSource(ints = {0, 1})
@ExtendWith(Pools.class)
class BlockingSubmitTest {
    private final int capacity;
    private final Gate gate = new Gate();
    private final Probe task = new Probe();

    BlockingSubmitTest(int capacity) {
        this.capacity = capacity;
    }

    private ThreadPoolExecutor pool(Duration limit, ThreadFactory factory) {
        return track(Executors.builder()
                .threads(1)
                .queueCapacity(capacity)
                .threadFactory(factory)
                .blockingSubmit(limit)
                .build());
    }

    private ThreadPoolExecutor fullPool(Duration limit) throws Exception {
        ThreadPoolExecutor pool = pool(limit, new ScriptedFactory());
        Collections.nCopies(1 + capacity, gate).forEach(pool::execute);
        gate.awaitArrivals(1);
        return pool;
    }

    private ThreadPoolExecutor fullPool() throws Exception {
        return fullPool(Duration.ofSeconds(Long.MAX_VALUE));
    }

    private Await.Call<Object> blockedSubmitter(ThreadPoolExecutor pool) {
        Await.Call<Object> call = Await.runInBackground(() -> pool.execute(task));
        Await.parked(call.thread);
        return call;
    }

    @Test
    void everyWaitingSubmitterGetsInOnceThereIsRoom() throws Exception {
        ThreadPoolExecutor pool = fullPool();
        List<Future<Object>> calls = List.of(blockedSubmitter(pool), blockedSubmitter(pool), blockedSubmitter(pool));
        gate.open();
        for (Future<Object> call : calls) {
            Await.result(call);
        }
        finish(pool);
        assertEquals(3, task.runs());
        assertEquals(0, pool.snapshot().rejected());
    }

    @Test
    void eitherShutdownWakesAndRejectsEveryWaitingSubmitter() throws Exception {
        for (Consumer<ExecutorService> shutdown :
                List.<Consumer<ExecutorService>>of(ExecutorService::shutdown, ExecutorService::shutdownNow)) {
            ThreadPoolExecutor pool = fullPool();
            List<Future<Object>> calls = List.of(blockedSubmitter(pool), blockedSubmitter(pool));
            shutdown.accept(pool);
            calls.forEach(call -> assertInstanceOf(RejectedExecutionException.class, Await.failure(call)));
            assertFalse(pool.getQueue().contains(task));
        }
    }

    @Test
    void aSubmitterGetsInAfterACallerHasEmptiedTheQueue() throws Exception {
        ThreadPoolExecutor pool = fullPool();
        Future<Object> call = blockedSubmitter(pool);
        pool.getQueue().clear();
        gate.open();
        Await.result(call);
    }

    @Test
    void theTaskIsRejectedWhenTheTimeIsUp() throws Exception {
        ThreadPoolExecutor pool = fullPool(Duration.ofMillis(20));
        long start = System.nanoTime();
        assertThrows(RejectedExecutionException.class, () -> pool.execute(task));
        assertTrue(System.nanoTime() - start >= MILLISECONDS.toNanos(20));
    }

    @Test
    void anInterruptRejectsAndIsKept() throws Exception {
        ThreadPoolExecutor pool = fullPool();
        pool.setRejectedExecutionHandler((rejected, executor) -> rejected.run());
        Await.Call<Object> call = blockedSubmitter(pool);
        call.thread.interrupt();
        assertSame(call.thread, task.awaitRun());
        assertTrue(task.wasInterrupted());
    }

    @Test
    void aLargerMaximumLetsAWaitingSubmitterIn() throws Exception {
        ThreadPoolExecutor pool = fullPool();
        Future<Object> call = blockedSubmitter(pool);
        pool.resize(1, 2);
        Await.result(call);
        gate.awaitArrivals(capacity);
        gate.open();
        task.awaitRun();
    }

    @Test
    void anAbandonedReservationLetsAWaitingSubmitterIn() throws Exception {
        ThreadPoolExecutor pool = pool(Duration.ofDays(1), new ScriptedFactory(after(gate, THROWS)));
        Future<Object> failing = Await.runInBackground(() -> pool.execute(new Probe()));
        gate.awaitArrivals(1);
        Collections.nCopies(capacity, new Probe()).forEach(pool::execute);
        Future<Object> call = blockedSubmitter(pool);
        gate.open();
        assertInstanceOf(ScriptedFactory.NoThread.class, Await.failure(failing));
        Await.result(call);
        task.awaitRun();
    }
}
