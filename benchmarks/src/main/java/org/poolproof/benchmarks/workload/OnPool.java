package org.poolproof.benchmarks.workload;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A benchmark of one pool, which all its threads share. The heap is touched first, so that no pool pays for page faults.
 * Threads wait for the compiler ({@code -Xbatch}), which on few processors they would starve past the warm-up.
 */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-Xbatch"})
@Warmup(iterations = 1, time = 700, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 150, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public abstract class OnPool {
    @Param({"POOLPROOF", "JDK"})
    public Contender contender;

    @Param({"2", "8"})
    public int workers;

    Pool pool;
    Executor executor;

    @Setup
    public void startPool() throws Exception {
        pool = contender.start(workers);
        executor = pool.executor();
    }

    @TearDown
    public void stopPool() throws Exception {
        pool.stop();
    }
}
