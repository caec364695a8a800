package org.poolproof.stress.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.BooleanSupplier;

/**
 * Tells a hang from a slow machine. A wait is limited by the processor time that the waiter burns, not by the clock:
 * under a fair scheduler, any thread that could run has by then had about as much.
 */
final class Patience {
    /** A user's pool may take its time, by polling for instance. */
    static final long LIMIT_NANOS = MILLISECONDS.toNanos(Subject.current().isUsers() ? 4_000 : 1_200);

    private static final long YIELDING_NANOS = MILLISECONDS.toNanos(20);
    private static final long LIMIT_AFTER_A_HANG_NANOS = MILLISECONDS.toNanos(5);

    /** One hang settles the verdict, so the rest of this JVM's samples need not pay the full wait. */
    private static volatile boolean sawHang;

    private Patience() {}

    /** Waits for {@code condition}, and says whether it came true. */
    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this processor.
    static boolean await(BooleanSupplier condition) {
        for (long start = System.nanoTime(); System.nanoTime() - start < YIELDING_NANOS; Thread.yield()) {
            if (condition.getAsBoolean()) {
                return true;
            }
        }
        if (burnUntil(condition, sawHang ? LIMIT_AFTER_A_HANG_NANOS : LIMIT_NANOS)) {
            return true;
        }
        sawHang = true;
        return false;
    }

    /** Spins until {@code condition} holds or this thread has used {@code nanos} of processor time. */
    static boolean burnUntil(BooleanSupplier condition, long nanos) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        while (!condition.getAsBoolean()) {
            if (threads.getCurrentThreadCpuTime() - start > nanos) {
                return condition.getAsBoolean();
            }
        }
        return true;
    }
}
