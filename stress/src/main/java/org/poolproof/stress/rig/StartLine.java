package org.poolproof.stress.rig;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets threads start a race together. Calls on a pool take from 20 nanoseconds to 100 microseconds, so actors that are
 * left alone drift apart and never meet.
 *
 * <p>All but one of the threads are then held back for a random time, drawn on a logarithmic scale, so that windows of
 * every width are hit. That time is all that orders them.
 */
public final class StartLine {
    private static final int SHORTEST_DELAY_NANOS = 16;
    private static final int DOUBLINGS = 12;

    /** How long a thread that waits keeps its processor, in order to leave the line with the last to arrive. */
    private static final long SPIN_NANOS = 20_000;

    private final AtomicInteger arrived = new AtomicInteger();
    private final long[] delays;

    /** A line for two threads. */
    public StartLine() {
        this(2);
    }

    public StartLine(int threads) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        delays = new long[threads];
        Arrays.setAll(delays, thread -> (long) (SHORTEST_DELAY_NANOS * Math.pow(2, random.nextDouble(DOUBLINGS))));
        delays[random.nextInt(threads)] = 0;
    }

    /** Returns when all threads are here and the caller's delay has passed. */
    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this processor.
    public void meet() {
        long arrival = System.nanoTime();
        long delay = delays[arrived.getAndIncrement()];
        while (arrived.get() < delays.length) {
            if (System.nanoTime() - arrival > SPIN_NANOS) {
                Thread.yield();
            }
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < delay) {
            // A pause instruction would be coarser than the shortest delays.
        }
    }
}
