package org.poolproof.checker.explore.driver;

import org.jspecify.annotations.Nullable;

/** The scenario's sizes, before and after any resize. Without one, the two are the same. */
final class Bounds {
    final int core;
    final int max;
    final boolean coreTimeout;
    final int newCore;
    final int newMax;

    /** Whether a user's pool has changed its own sizes, after which they are not known. */
    boolean movedByThePool;

    Bounds(int core, int max, boolean coreTimeout, Scenario.@Nullable Sizes resize) {
        this.core = core;
        this.max = max;
        this.coreTimeout = coreTimeout;
        newCore = resize == null ? core : resize.core();
        newMax = resize == null ? max : resize.max();
    }

    /** The highest bound that the current thread can have read. */
    int bound() {
        if (movedByThePool) {
            return Integer.MAX_VALUE;
        }
        return Marks.has(Marks.AFTER_RESIZE) ? newMax : Math.max(max, newMax);
    }

    /** The lowest floor that the current thread can have read. */
    int floor() {
        return coreTimeout || movedByThePool ? 0 : Marks.has(Marks.AFTER_RESIZE) ? newCore : Math.min(core, newCore);
    }
}
