package org.poolproof.benchmarks.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Millions of tiny tasks a second over a pool's whole life: it is made, given its tasks, shut down and awaited. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(
        value = 1,
        jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-Xbatch"})
@Warmup(iterations = 8)
@Measurement(iterations = 15)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class FreshPool {
    private static final int TASKS = 400_000;

    @Param({"POOLPROOF", "JDK", "FORK_JOIN"})
    public Contender contender;

    @Param({"2"})
    public int workers;

    @Param({"1", "4"})
    public int producers;

    @Benchmark
    public void wholeLife(Reading reading) throws Exception {
        LongAdder ran = new LongAdder();
        Runnable task = ran::increment;
        long start = System.nanoTime();
        ExecutorService pool = (ExecutorService) contender.start(workers).executor();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < producers; i++) {
            threads.add(new Thread(() -> {
                for (int left = TASKS / producers; left > 0; left--) {
                    pool.execute(task);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        pool.shutdown();
        if (!pool.awaitTermination(1, TimeUnit.MINUTES) || ran.sum() != TASKS) {
            throw new IllegalStateException(ran + " of " + TASKS + " tasks ran");
        }
        reading.value = 1e3 * TASKS / (System.nanoTime() - start);
    }
}
