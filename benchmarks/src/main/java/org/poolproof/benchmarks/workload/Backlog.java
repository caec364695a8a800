package org.poolproof.benchmarks.workload;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.concurrent.Phaser;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** Tasks pile up behind blocked workers, and then drain. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 1)
public class Backlog extends OnPool {
    private static final int TASKS_TIMED = 10_000_000;

    @Param({"1000000", "10000000"})
    public int tasks;

    /** Nanoseconds a task, in and out, over the same number of tasks whatever the backlog. */
    @Benchmark
    public void cost(Producer producer, Reading reading) {
        long start = System.nanoTime();
        long done = 0;
        for (; done < TASKS_TIMED; done += tasks) {
            pileUp(producer).arrive();
            producer.await();
        }
        reading.value = (double) (System.nanoTime() - start) / done;
    }

    /** The percentage of the backlog's memory that is still held once it has drained. */
    @Benchmark
    @Warmup(iterations = 0)
    public void memory(Producer producer, Reading reading) throws InterruptedException {
        long before = liveBytes();
        Phaser gate = pileUp(producer);
        long peak = liveBytes();
        gate.arrive();
        producer.await();
        reading.value = 100.0 * Math.max(0, liveBytes() - before) / (peak - before);
    }

    /** Returns the gate that holds the workers. */
    private Phaser pileUp(Producer producer) {
        Phaser gate = new Phaser(1);
        for (int i = 0; i < workers; i++) {
            executor.execute(() -> gate.awaitAdvance(0));
        }
        producer.submit(executor, producer.tiny, tasks);
        return gate;
    }

    private static long liveBytes() throws InterruptedException {
        // Let the workers settle. JDK 17 may skip an explicit collection while one of them is loading a class from a
        // jar.
        Thread.sleep(50);
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
