package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.core.RunState;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

@ExtendWith(Pools.class)
class SnapshotTest {
    private final Gate gate = new Gate();
    private final Callable<Object> failing = () -> {
        throw new IllegalStateException("planned");
    };

    /** Queued, active, completed, failed, cancelled, rejected, removed. */
    private static List<Long> counts(ThreadPoolExecutor pool) {
        PoolSnapshot s = pool.snapshot();
        return List.of(
                (long) s.queued(),
                (long) s.active(),
                s.completed(),
                s.failed(),
                s.cancelled(),
                s.rejected(),
                s.removed());
    }

    private static ThreadPoolExecutor pool(int capacity) {
        return track(Executors.builder()
                .threads(1)
                .queueCapacity(capacity)
                .threadFactory(new ScriptedFactory())
                .build());
    }

    @Test
    void cancelledTasksAreNotCalledCompleted() throws Exception {
        ThreadPoolExecutor pool = pool(5);
        pool.execute(gate);
        for (int i = 0; i < 5; i++) {
            pool.submit(failing).cancel(false);
        }
        assertEquals(List.of(5L, 1L, 0L, 0L, 0L, 0L, 0L), counts(pool));
        gate.open();
        finish(pool);
        assertEquals(6, pool.getCompletedTaskCount());
        assertEquals(
                "TERMINATED, pool size = 0 (core 1, maximum 1, largest 1), queued = 0, active = 0, completed = 1,"
                        + " failed = 0, cancelled = 5, rejected = 0, removed = 0",
                pool.snapshot().toString());
    }

    @Test
    void aTaskThatIsTakenButNotYetStartedIsActive() throws Exception {
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(0, 2, 1, DAYS, new LinkedBlockingQueue<>()) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                gate.run();
            }
        });
        pool.execute(new Probe());
        gate.awaitArrivals(1);
        assertEquals(List.of(0L, 1L, 0L, 0L, 0L, 0L, 0L), counts(pool));
        PoolSnapshot s = pool.snapshot();
        assertEquals(
                List.of(RunState.RUNNING, 0, 2, 1, 1),
                List.of(s.state(), s.corePoolSize(), s.maximumPoolSize(), s.poolSize(), s.largestPoolSize()));
    }

    @Test
    void eachFateIsCountedUnderItsOwnName() throws Exception {
        ThreadPoolExecutor pool = pool(2);
        assertNotNull(Await.failure(pool.submit(failing)));
        pool.execute(gate);
        gate.awaitArrivals(1);
        pool.submit(failing).cancel(false);
        pool.execute(gate);
        assertThrows(RejectedExecutionException.class, () -> pool.execute(gate));
        pool.purge();
        assertTrue(pool.remove(gate));
        assertEquals(List.of(0L, 1L, 0L, 1L, 1L, 1L, 1L), counts(pool));
        pool.execute(gate);
        pool.shutdownNow();
        assertTerminates(pool);
        assertEquals(List.of(0L, 0L, 1L, 1L, 1L, 1L, 2L), counts(pool));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theCountsAddUpAtRestAfterAnyMixOfCalls(long seed) throws Exception {
        ThreadPoolExecutor pool = pool(4);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
        SplittableRandom random = new SplittableRandom(seed);
        int submissions = 20_000;
        for (int i = 0; i < submissions; i++) {
            Future<?> future = random.nextBoolean() ? pool.submit(failing) : pool.submit(new Probe());
            switch (random.nextInt(4)) {
                case 0 -> future.cancel(false);
                case 1 -> pool.remove((Runnable) future);
                case 2 -> pool.purge();
                default -> {}
            }
        }
        pool.shutdownNow();
        assertTerminates(pool);
        assertEquals(
                submissions,
                counts(pool).stream().mapToLong(Long::longValue).sum(),
                pool.snapshot().toString());
    }
}
