package org.poolproof.benchmarks.workload;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Microseconds from {@code execute} until the caller, who busy-waits, sees that the task has run. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class RoundTrip extends OnPool {
    private final AtomicBoolean ran = new AtomicBoolean();

    @SuppressWarnings("UnnecessaryLambda") // Made once, outside the timed code.
    private final Runnable task = () -> ran.set(true);

    @Benchmark
    public void oneAtATime() {
        ran.set(false);
        executor.execute(task);
        while (!ran.get()) {
            Thread.onSpinWait();
        }
    }
}
