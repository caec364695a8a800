package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.RETURNS_NULL;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

@ExtendWith(Pools.class)
class GrowFirstTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Gate gate = new Gate();
    private final Gate inQueue = new Gate();
    private final Probe task = new Probe();
    private final PoolBuilder builder = Executors.builder()
            .keepAlive(Duration.ofDays(1))
            .threadFactory(factory)
            .growFirst();

    @Test
    void thePoolReachesItsMaximumBeforeAnyTaskWaits() throws Exception {
        ThreadPoolExecutor pool = track(builder.threads(1, 3).queueCapacity(1).build());
        Collections.nCopies(3, gate).forEach(pool::execute);
        assertEquals(List.of(3, 0), List.of(pool.getPoolSize(), pool.getQueue().size()));
        pool.execute(task);
        assertThrows(RejectedExecutionException.class, () -> pool.execute(task));
        gate.open();
        finish(pool);
        assertEquals(1, task.runs());
    }

    @Test
    void anIdleWorkerIsUsedBeforeANewOne() {
        ThreadPoolExecutor pool = track(builder.threads(0, 3).build());
        for (int i = 0; i < 5; i++) {
            Probe next = new Probe();
            pool.execute(next);
            Await.parked(next.awaitRun());
        }
        assertEquals(1, pool.getLargestPoolSize());
    }

    @Test
    void aLargerMaximumStartsWorkersForWaitingTasks() throws Exception {
        ThreadPoolExecutor pool = track(builder.threads(0, 1).build());
        Collections.nCopies(3, gate).forEach(pool::execute);
        pool.resize(0, 5);
        gate.awaitArrivals(3);
    }

    @Test
    void aTaskQueuedForAWorkerThatHadJustTakenAnotherGetsANewWorker() throws Exception {
        ThreadPoolExecutor pool = track(builder.threads(1, 2)
                .queue(new LinkedBlockingQueue<>() {
                    @Override
                    public Runnable take() throws InterruptedException {
                        Runnable taken = super.take();
                        inQueue.run();
                        return taken;
                    }
                })
                .build());
        pool.prestartCoreThread();
        pool.execute(gate);
        inQueue.awaitArrivals(1);
        pool.execute(task);
        assertEquals(1, pool.getPoolSize());
        inQueue.open();
        task.awaitRun();
    }

    @Test
    void aTaskQueuedForAWorkerThatIsTimingOutDoesNotWaitBehindABusyOne() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        ThreadPoolExecutor pool = track(builder.threads(0, 2)
                .queue(new LinkedBlockingQueue<>() {
                    @Override
                    public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
                        if (first.getAndSet(false)) {
                            inQueue.run();
                            return null;
                        }
                        return super.poll(timeout, unit);
                    }
                })
                .build());
        pool.execute(gate);
        pool.execute(new Probe());
        inQueue.awaitArrivals(1);
        pool.execute(task);
        inQueue.open();
        task.awaitRun();
    }

    @Test
    void aTaskWaitsForALiveWorkerWhenTheFactoryGivesNoMore() throws Exception {
        ThreadPoolExecutor pool = track(builder.threads(0, 2).build());
        pool.execute(gate);
        factory.thenAlways(RETURNS_NULL);
        pool.execute(task);
        gate.open();
        assertSame(factory.threads().get(0), task.awaitRun());
    }
}
