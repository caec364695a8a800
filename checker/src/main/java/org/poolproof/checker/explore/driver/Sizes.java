package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Vm;

/** The scenario's sizes, before and after any resize. Without one, the two are the same. */
final class Sizes {
    final int core = Vm.setting("core");
    final int max = Vm.setting("max");
    final int queue = Vm.setting("queue");
    final boolean coreTimeout = Vm.setting("coreTimeout") != 0;
    final boolean resizes = Vm.setting("newMax") != 0;
    final int newCore = resizes ? Vm.setting("newCore") : core;
    final int newMax = resizes ? Vm.setting("newMax") : max;

    /** Whether a user's pool has changed its own sizes, after which they are not known. */
    boolean movedByThePool;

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
