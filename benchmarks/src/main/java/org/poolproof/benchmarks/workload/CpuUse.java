package org.poolproof.benchmarks.workload;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;

/** The processor time that a pool costs when it has little or nothing to do, in milliseconds a second. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
public class CpuUse extends OnPool {
    private static final int MILLIS = 150;
    private static final int WARM_UP_TASKS = 6000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Set<Long> workerIds = ConcurrentHashMap.newKeySet();

    /** The workers' time. */
    @Benchmark
    public void idle(Producer producer, Reading reading) throws InterruptedException {
        prepare(producer);
        long before = workersNanos();
        Thread.sleep(MILLIS);
        reading.value = (workersNanos() - before) / 1e3 / MILLIS;
    }

    /** The workers' time and the submitter's time inside {@code execute}, at one task a millisecond. */
    @Benchmark
    public void trickle(Producer producer, Reading reading) throws InterruptedException {
        prepare(producer);
        Runnable task = () -> {};
        long used = -workersNanos();
        long due = System.nanoTime();
        for (int i = 0; i < MILLIS; i++) {
            used -= THREADS.getCurrentThreadCpuTime();
            executor.execute(task);
            used += THREADS.getCurrentThreadCpuTime();
            due += 1_000_000;
            LockSupport.parkNanos(due - System.nanoTime());
        }
        reading.value = (used + workersNanos()) / 1e3 / MILLIS;
    }

    /** Finds the workers, gets their way into and out of sleep compiled, and lets them fall asleep. */
    @SuppressWarnings("deprecation") // Thread.threadId() is newer than Java 17.
    private void prepare(Producer producer) throws InterruptedException {
        if (!workerIds.isEmpty()) {
            return;
        }
        Phaser together = new Phaser(workers + 1);
        for (int i = 0; i < workers; i++) {
            executor.execute(() -> {
                workerIds.add(Thread.currentThread().getId());
                together.arriveAndAwaitAdvance();
            });
        }
        together.arriveAndAwaitAdvance();
        for (int i = 0; i < WARM_UP_TASKS; i++) {
            producer.burst(executor, producer.tiny, 1);
        }
        Thread.sleep(10);
    }

    private long workersNanos() {
        return workerIds.stream().mapToLong(THREADS::getThreadCpuTime).sum();
    }
}
