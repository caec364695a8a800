package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** The timing listener, skipped runs, and a pool that shrinks under a trickle. */
@ExtendWith(Pools.class)
class TimingTest {
    private static final long STALL = MILLISECONDS.toNanos(20);

    private record Timing(Runnable task, long waited, long ran) {}

    private final Gate gate = new Gate();
    private final List<Timing> timings = new CopyOnWriteArrayList<>();
    private final PoolBuilder builder = Executors.builder()
            .threads(1)
            .timingListener((task, waited, ran) -> timings.add(new Timing(task, waited, ran)));

    private void stall() throws InterruptedException {
        gate.awaitArrivals(1);
        long start = System.nanoTime();
        Await.until(() -> System.nanoTime() - start >= STALL);
    }

    @Test
    void theListenerHearsOfTheRunThatStalledAndTheWaitBehindIt() throws Exception {
        for (ThreadPoolExecutor pool : List.of(builder.build(), builder.buildScheduled())) {
            Gate held = new Gate();
            long start = System.nanoTime();
            track(pool).execute(held);
            pool.execute(new Probe());
            held.awaitArrivals(1);
            long stalled = System.nanoTime();
            Await.until(() -> System.nanoTime() - stalled >= STALL);
            held.open();
            finish(pool);
            long all = System.nanoTime() - start;

            assertEquals(2, timings.size());
            assertTrue(timings.get(0).ran() >= STALL && timings.get(1).waited() >= STALL, timings::toString);
            timings.forEach(timing -> assertTrue(timing.waited() + timing.ran() <= all, timing::toString));
            timings.clear();
        }
    }

    @Test
    void callersSeeTheirOwnTasksInATimedPool() throws Exception {
        ThreadPoolExecutor pool = track(builder.build());
        Probe removed = new Probe();
        pool.execute(gate);
        pool.execute(removed);

        assertTrue(pool.remove(removed));
        gate.open();
        finish(pool);
        assertSame(gate, timings.get(0).task());
        assertEquals(0, removed.runs());
    }

    @Test
    void aTaskThatFellBehindSkipsTheRunsThatItMissed() throws Exception {
        ScheduledThreadPoolExecutor pool = track(builder.skipMissedRuns().buildScheduled());
        Gate firstRun = new Gate();
        pool.execute(gate);
        ScheduledFuture<?> future = pool.scheduleAtFixedRate(firstRun, 0, STALL / 20, NANOSECONDS);
        stall();
        gate.open();
        firstRun.awaitArrivals(1);
        Gate next = new Gate();
        pool.execute(next);
        long lastHeld = System.nanoTime();
        firstRun.open();

        // Were the missed runs made up for, they would all be due before this task.
        next.awaitArrivals(1);
        assertEquals(2, timings.size());
        assertTrue(future.getDelay(NANOSECONDS) + (System.nanoTime() - lastHeld) > 0);
    }

    @Test
    void onlyAScheduledPoolSkipsRuns() {
        assertThrows(IllegalArgumentException.class, builder.skipMissedRuns()::build);
    }

    @Test
    void aPoolThatGrowsFirstShrinksToOneUnderATrickle() throws Exception {
        ThreadPoolExecutor pool = track(Executors.builder()
                .threads(0, 8)
                .growFirst()
                .keepAlive(Duration.ofNanos(HOURS.toNanos(1)))
                .build());
        for (int i = 0; i < 8; i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(8);
        gate.open();
        pool.setKeepAliveTime(200, MILLISECONDS);

        Await.until(() -> {
            Probe task = new Probe();
            pool.execute(task);
            task.awaitRun();
            Await.until(() -> pool.getActiveCount() == 0);
            return pool.getPoolSize() == 1;
        });
    }
}
