package org.poolproof.executor;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A program that uses a pool while the heap is full, and again afterwards. It exits with 0 if nothing was lost. */
final class FullHeap {
    enum Case {
        /** The heap is full before this JVM has run any task. */
        FIRST_TASK,
        DEFAULT_QUEUE,
        QUEUE_WITH_A_LOCK,
        SCHEDULED,
        /** Workers time out while the heap is full. */
        TIME_OUTS
    }

    private static final int WORKERS = 2;
    private static final AtomicInteger ran = new AtomicInteger();
    private static Object[] ballast;

    private FullHeap() {}

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
        try {
            run(Case.valueOf(arguments[0]));
            Runtime.getRuntime().halt(0);
        } catch (Throwable failure) {
            ballast = null;
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void run(Case chosen) throws InterruptedException {
        PoolBuilder builder = Executors.builder().threads(WORKERS);
        ThreadPoolExecutor pool = switch (chosen) {
            case QUEUE_WITH_A_LOCK ->
                builder.queue(new ArrayBlockingQueue<>(64)).build();
            case SCHEDULED -> builder.buildScheduled();
            case TIME_OUTS ->
                builder.keepAlive(Duration.ofHours(1)).coreTimeOut().build();
            default -> builder.build();
        };
        Runnable task = ran::incrementAndGet;
        BooleanSupplier empty = () -> pool.getPoolSize() == 0;
        waitUntil(empty);
        boolean timeOuts = chosen == Case.TIME_OUTS;
        if (chosen != Case.FIRST_TASK) {
            pool.prestartAllCoreThreads();
        }
        int accepted = 0;
        if (chosen == Case.SCHEDULED) {
            for (; accepted < 4; accepted++) {
                var unused = ((ScheduledThreadPoolExecutor) pool).schedule(task, 300, TimeUnit.MILLISECONDS);
            }
        }
        if (timeOuts) {
            pool.setKeepAliveTime(300, TimeUnit.MILLISECONDS);
        }
        fillHeap();
        for (int i = 0; i < 6; i++) {
            try {
                if (!timeOuts) {
                    pool.execute(task);
                    accepted++;
                }
            } catch (OutOfMemoryError refused) {
                // Then the task must never run.
            }
            LockSupport.parkNanos(70_000_000);
        }
        ballast = null;
        if (timeOuts) {
            waitUntil(empty);
        }
        for (int i = 0; i < 2 * WORKERS; i++, accepted++) {
            pool.execute(task);
        }
        pool.shutdown();
        if (!pool.awaitTermination(30, TimeUnit.SECONDS)
                || ran.get() != accepted
                || pool.getLargestPoolSize() > WORKERS) {
            throw new AssertionError(accepted + " accepted, " + ran + " run, " + pool.snapshot());
        }
    }

    private static void waitUntil(BooleanSupplier fact) {
        long start = System.nanoTime();
        do {
            LockSupport.parkNanos(1_000_000);
            if (System.nanoTime() - start > 30_000_000_000L) {
                throw new AssertionError("the workers never left");
            }
        } while (!fact.getAsBoolean());
    }

    private static void fillHeap() {
        for (int length = 1 << 16; length > 0; length /= 4) {
            try {
                while (true) {
                    Object[] more = new Object[length];
                    more[0] = ballast;
                    ballast = more;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }
}
