package org.poolproof.benchmarks.workload;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Millions of tasks a second, from submission to the end of the last. Each of JMH's threads is a producer. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Bursts extends OnPool {
    static final int TINY_TASKS = 100_000;
    private static final int LONGER_TASKS = 1000;

    @Benchmark
    @OperationsPerInvocation(TINY_TASKS)
    public void tiny(Producer producer) {
        producer.burst(executor, producer.tiny, TINY_TASKS);
    }

    @Benchmark
    @OperationsPerInvocation(LONGER_TASKS)
    public void tenMicroseconds(Producer producer) {
        producer.burst(executor, producer.tenMicroseconds, LONGER_TASKS);
    }

    /** For cached pools, which have no size: bursts of {@code workers} tasks, so that they need about that many. */
    @Benchmark
    @OperationsPerInvocation(LONGER_TASKS)
    public void handedOff(Producer producer) {
        for (int left = LONGER_TASKS; left > 0; left -= workers) {
            producer.burst(executor, producer.tiny, Math.min(left, workers));
        }
    }

    @Benchmark
    @OperationsPerInvocation(TINY_TASKS)
    public void monitored(Producer producer, Monitor monitor) {
        producer.burst(executor, producer.tiny, TINY_TASKS);
    }

    /** A thread that reads the pool's statistics without a pause. */
    @State(Scope.Benchmark)
    public static class Monitor {
        private volatile boolean stopped;
        public long sum;

        @Setup
        public void start(Bursts bursts) {
            new Thread(() -> {
                        long read = 0;
                        while (!stopped) {
                            read += bursts.pool.readStatistics();
                        }
                        sum = read;
                    })
                    .start();
        }

        @TearDown
        public void stop() {
            stopped = true;
        }
    }
}
