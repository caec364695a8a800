package org.poolproof.stress.rig;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Lets threads start a race together. Calls on a pool take from 20 nanoseconds to 100 microseconds, so actors that are
 * left alone drift apart and never meet.
 *
 * <p>All but one of the threads are then held back for a random time, drawn on a logarithmic scale, so that windows of
 * every width are hit. That time is all that orders them.
 *
 * <p>Threads that take turns on one processor show both sides of a race without ever racing. So the line counts the
 * samples in which its threads were all running at once, and a fork prints that count for the gate as it exits.
 */
public final class StartLine {
    /** What stands before the count in a fork's output. */
    public static final String TOGETHER = "Samples whose threads left the start line together: ";

    private static final AtomicLong together = new AtomicLong();

    private static final int SHORTEST_DELAY_NANOS = 16;
    private static final int DOUBLINGS = 12;

    /** Long enough for a running thread to answer, and too short for the scheduler to switch to one and back. */
    private static final long SPIN_NANOS = 10_000;

    static {
        if (Watchdog.IN_FORK) {
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> System.out.println("\n" + TOGETHER + together.get())));
        }
    }

    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger answered = new AtomicInteger();
    private final long[] delays;
    private volatile boolean go;

    public StartLine(int threads) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        delays = new long[threads];
        Arrays.setAll(delays, thread -> (long) (SHORTEST_DELAY_NANOS * Math.pow(2, random.nextDouble(DOUBLINGS))));
        delays[random.nextInt(threads)] = 0;
    }

    /** Returns when all threads are here and the caller's delay has passed. */
    public void meet() {
        Watchdog.noteProgress();
        int place = arrived.getAndIncrement();
        int others = delays.length - 1;
        if (place < others) {
            await(() -> arrived.get() > others);
            answered.incrementAndGet();
            await(() -> go);
        } else {
            if (spinUntil(() -> answered.get() == others, SPIN_NANOS)) {
                together.incrementAndGet();
            }
            go = true;
        }
        spinUntil(() -> false, delays[place]);
    }

    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this processor.
    private static void await(BooleanSupplier condition) {
        while (!spinUntil(condition, SPIN_NANOS) && !condition.getAsBoolean()) {
            Thread.yield();
        }
    }

    /** Says whether {@code condition} was seen to hold within {@code nanos}. */
    private static boolean spinUntil(BooleanSupplier condition, long nanos) {
        long start = System.nanoTime();
        while (true) {
            boolean holds = condition.getAsBoolean();
            if (System.nanoTime() - start >= nanos) {
                return false;
            }
            if (holds) {
                return true;
            }
        }
    }
}
