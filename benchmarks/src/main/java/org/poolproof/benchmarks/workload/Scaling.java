package org.poolproof.benchmarks.workload;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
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
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;

/** Operations whose cost could grow with the size of the pool or of its queue. Each reads nanoseconds for one unit. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(
        value = 1,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"})
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class Scaling {
    private static final int REPEATS = 200_000;

    @Param({"POOLPROOF", "JDK"})
    public Contender contender;

    @Param({"2"})
    public int workers;

    @Param({"1000"})
    public int size;

    private static void nothing() {}

    /** Ours as {@code ours} describes it, or the JDK's on a linked queue, with every worker held at {@code gate}. */
    private ThreadPoolExecutor heldPool(PoolBuilder ours, int capacity, Phaser gate) {
        ThreadPoolExecutor pool = contender == Contender.JDK
                ? new ThreadPoolExecutor(workers, workers, 0, HOURS, new LinkedBlockingQueue<>(capacity))
                : Executors.asJdkPool(
                        ours.threads(workers).queueCapacity(capacity).build());
        for (int i = 0; i < workers; i++) {
            pool.execute(() -> gate.awaitAdvance(0));
        }
        return pool;
    }

    private static void stop(ThreadPoolExecutor pool, Phaser gate) {
        pool.getQueue().clear();
        pool.shutdown();
        gate.arrive();
    }

    /** A queued task, when the cancelled half waits behind the live half. */
    @Benchmark
    public void purge(Reading reading) {
        Phaser gate = new Phaser(1);
        ThreadPoolExecutor pool = heldPool(Executors.builder(), size, gate);
        FutureTask<?> cancelled = new FutureTask<>(Scaling::nothing, "");
        cancelled.cancel(false);
        for (int i = 0; i < size; i++) {
            pool.execute(i < size / 2 ? Scaling::nothing : cancelled);
        }
        long start = System.nanoTime();
        pool.purge();
        reading.value = (double) (System.nanoTime() - start) / size;
        stop(pool, gate);
    }

    /** A refused task, when one has been removed from the middle of the full queue. */
    @Benchmark
    public void refusal(Reading reading) {
        Phaser gate = new Phaser(1);
        ThreadPoolExecutor pool = heldPool(Executors.builder(), size, gate);
        pool.setRejectedExecutionHandler((task, executor) -> {});
        Runnable removed = () -> {};
        for (int i = 0; i < size; i++) {
            pool.execute(i == size / 2 ? removed : Scaling::nothing);
        }
        pool.remove(removed);
        long start = System.nanoTime();
        for (int i = 0; i < REPEATS; i++) {
            pool.execute(removed);
        }
        reading.value = (double) (System.nanoTime() - start) / REPEATS;
        stop(pool, gate);
    }

    /** A removal of the head. Only our pool has a decorator. */
    @Benchmark
    public void removeHead(Reading reading) {
        Phaser gate = new Phaser(1);
        ThreadPoolExecutor pool = heldPool(Executors.builder().taskDecorator(task -> task), size, gate);
        Runnable task = Scaling::nothing;
        for (int i = 0; i < size; i++) {
            pool.execute(task);
        }
        long start = System.nanoTime();
        for (int i = 0; i < REPEATS; i++) {
            pool.remove(task);
        }
        reading.value = (double) (System.nanoTime() - start) / REPEATS;
        stop(pool, gate);
    }

    /** The submitters' processor time for a task, when so many wait for room. The JDK's wait in a timed offer. */
    @Benchmark
    public void blockedSubmitters(Reading reading) throws InterruptedException {
        int capacity = 16;
        int each = 25_600 / size;
        RejectedExecutionHandler waitForRoom = (task, executor) -> {
            try {
                executor.getQueue().offer(task, 1, HOURS);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        };
        ThreadPoolExecutor pool = contender == Contender.JDK
                ? new ThreadPoolExecutor(workers, workers, 0, HOURS, new ArrayBlockingQueue<>(capacity), waitForRoom)
                : Executors.asJdkPool(Executors.builder()
                        .threads(workers)
                        .queueCapacity(capacity)
                        .blockingSubmit(Duration.ofHours(1))
                        .build());
        Runnable task = new Producer().tenMicroseconds;
        Phaser together = new Phaser(size);
        LongAdder nanos = new LongAdder();
        List<Thread> submitters = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            submitters.add(new Thread(() -> {
                together.arriveAndAwaitAdvance();
                long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                for (int j = 0; j < each; j++) {
                    pool.execute(task);
                }
                nanos.add(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
            }));
        }
        submitters.forEach(Thread::start);
        for (Thread submitter : submitters) {
            submitter.join();
        }
        reading.value = nanos.doubleValue() / (each * size);
        pool.shutdown();
    }

    /** How long a task that is due at once takes to run, when it is the first to fall due among so many timers. */
    @Benchmark
    public void firstTimer(Reading reading) throws Exception {
        var pool = contender.startScheduled(workers);
        for (int i = 0; i < size; i++) {
            var unused =
                    pool.schedule(Scaling::nothing, HOURS.toNanos(1) + (i * 0x9E3779B1L & 0xFFFFFFFFL), NANOSECONDS);
        }
        long start = System.nanoTime();
        Future<Long> ran = pool.submit(System::nanoTime);
        reading.value = ran.get() - start;
        pool.shutdownNow();
    }

    /** The start of one more worker. */
    @Benchmark
    @Warmup(iterations = 5)
    public void startWorker(Reading reading) throws ReflectiveOperationException {
        ThreadFactory idle = cheapThreads();
        ThreadPoolExecutor pool = contender == Contender.JDK
                ? new ThreadPoolExecutor(size, size, 0, HOURS, new LinkedBlockingQueue<>(), idle)
                : Executors.asJdkPool(Executors.newFixedThreadPool(size, idle));
        long start = System.nanoTime();
        pool.prestartAllCoreThreads();
        reading.value = (double) (System.nanoTime() - start) / size;
        pool.shutdown();
    }

    /** Virtual threads, or before JDK 21 threads that never start, since a real start would hide the pool's own work. */
    private static ThreadFactory cheapThreads() throws ReflectiveOperationException {
        if (Runtime.version().feature() >= 21) {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        }
        return body -> new Thread(body) {
            @Override
            public synchronized void start() {}
        };
    }
}
