package org.poolproof.stress.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells a hang from a slow machine. A wait is limited by the processor time that the waiter burns, not by the clock:
 * under a fair scheduler, any thread that could run has by then had about as much.
 */
final class Patience {
    /** A user's pool may take its time, by polling for instance. */
    static final long LIMIT_NANOS = MILLISECONDS.toNanos(Pools.SUBJECT.isUsers() ? 4_000 : 1_200);

    private Patience() {}

    /**
     * Waits for {@code condition}. If it does not come true, gives {@code verdict} the outcome of the sample: that from
     * {@code ifNever}, or {@link PoolFaults#CUT_SHORT} if the wait was too short to tell.
     */
    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this processor.
    static void await(BooleanSupplier condition, Supplier<String> ifNever, Consumer<String> verdict) {
        long yielding = MILLISECONDS.toNanos(Watchdog.sawHang() ? 1 : 20);
        for (long start = System.nanoTime(); System.nanoTime() - start < yielding; Thread.yield()) {
            if (condition.getAsBoolean()) {
                return;
            }
        }
        if (Watchdog.sawHang()) {
            verdict.accept(PoolFaults.CUT_SHORT);
        } else if (!burnUntil(condition, LIMIT_NANOS)) {
            String outcome = ifNever.get();
            verdict.accept(outcome);
            Watchdog.noteHang(outcome);
        }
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
