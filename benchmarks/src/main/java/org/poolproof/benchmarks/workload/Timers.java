package org.poolproof.benchmarks.workload;

import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Millions of schedule-and-cancel pairs a second, as with time-outs that never fire: each step cancels the oldest
 * pending timer and sets a new one, due at random in one to two hours.
 */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-Xbatch"})
// One long iteration, because collections are a large part of the cost, and a median of short ones would leave them
// out.
@Measurement(iterations = 1, time = 1)
@Warmup(iterations = 1, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class Timers {
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);

    @Param({"POOLPROOF", "JDK"})
    public Contender contender;

    @Param({"2", "8"})
    public int workers;

    @Param({"100000", "1000000"})
    public int pending;

    private final SplittableRandom random = new SplittableRandom(1);
    private ScheduledExecutorService scheduler;
    private Future<?>[] timers;
    private int oldest;

    @Setup
    public void fill() {
        scheduler = contender.startScheduled(workers);
        timers = new Future<?>[pending];
        for (int i = 0; i < pending; i++) {
            timers[i] = schedule();
        }
    }

    @TearDown
    public void stop() {
        scheduler.shutdownNow();
    }

    @Benchmark
    public void scheduleAndCancel() {
        timers[oldest].cancel(false);
        timers[oldest] = schedule();
        oldest = oldest + 1 == pending ? 0 : oldest + 1;
    }

    private Future<?> schedule() {
        return scheduler.schedule(() -> {}, HOUR + random.nextLong(HOUR), TimeUnit.NANOSECONDS);
    }
}
