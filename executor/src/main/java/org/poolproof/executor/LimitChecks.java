package org.poolproof.executor;

import org.poolproof.core.protocol.Limits;

/** The one place where sizes and times are checked, whichever constructor, setter or builder they come through. */
final class LimitChecks {
    private LimitChecks() {}

    static Limits checked(int core, int max, long keepAliveNanos, boolean coreTimeOut) {
        if (core < 0) {
            throw new IllegalArgumentException("the core size is negative: " + core);
        }
        if (max < 1) {
            throw new IllegalArgumentException("the maximum size is below 1: " + max);
        }
        if (core > max) {
            throw new IllegalArgumentException("the core size " + core + " is above the maximum size " + max);
        }
        if (keepAliveNanos < 0) {
            throw new IllegalArgumentException("the keep-alive time is negative");
        }
        if (coreTimeOut && keepAliveNanos == 0) {
            throw new IllegalArgumentException("core time-out needs a keep-alive time above 0");
        }
        return new Limits(core, max, keepAliveNanos, coreTimeOut);
    }
}
