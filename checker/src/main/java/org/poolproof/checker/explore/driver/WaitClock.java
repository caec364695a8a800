package org.poolproof.checker.explore.driver;

import java.util.concurrent.TimeUnit;
import org.poolproof.explorer.guest.Vm;

/**
 * A clock for code that reads it only to see how much of its own wait is left. Each thread has its own, in the top of
 * its mark, and it moves by one whole wait when a wait of that thread expires.
 */
final class WaitClock {
    static final long WAIT_NANOS = TimeUnit.SECONDS.toNanos(PoolProgram.KEEP_ALIVE_SECONDS);
    private static final int SHIFT = 24;

    private WaitClock() {}

    static long read() {
        return (Vm.mark() >>> SHIFT) * WAIT_NANOS;
    }

    static void waitExpired() {
        Vm.setMark(Vm.mark() + (1 << SHIFT));
    }
}
