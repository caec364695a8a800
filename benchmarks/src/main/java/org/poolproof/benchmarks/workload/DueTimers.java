package org.poolproof.benchmarks.workload;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** How late timers run, in microseconds, when 100,000 fall due at random within a quarter of a second. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(
        value = 1,
        jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch", "-Xbatch"})
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class DueTimers {
    private static final int TIMERS = 100_000;
    private static final long LEAD = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SPAN = TimeUnit.MILLISECONDS.toNanos(250);

    @Param({"POOLPROOF", "JDK"})
    public Contender contender;

    @Param({"2", "8"})
    public int workers;

    @Param({"50", "99"})
    public int percentile;

    @Benchmark
    public void lateness(Reading reading) throws InterruptedException {
        ScheduledExecutorService pool = contender.startScheduled(workers);
        SplittableRandom random = new SplittableRandom(1);
        long[] late = new long[TIMERS];
        long first = System.nanoTime() + LEAD;
        for (int i = 0; i < TIMERS; i++) {
            int timer = i;
            long due = first + random.nextLong(SPAN);
            Runnable task = () -> late[timer] = System.nanoTime() - due;
            var unused = pool.schedule(task, due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        pool.shutdown();
        if (!pool.awaitTermination(1, TimeUnit.MINUTES)) {
            throw new IllegalStateException("the timers never ran");
        }
        Arrays.sort(late);
        reading.value = late[TIMERS / 100 * percentile] / 1e3;
    }
}
