package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Vm;

/** What the books say of a thread, as bits of its {@link Vm#mark}. */
final class Marks {
    /** The low bits count the slots that it holds. */
    static final int SLOTS = 0xFF;

    /** It belongs to the scenario, and not to the pool. */
    static final int ACTOR = 1 << 8;

    /** It is an actor between two calls, and need never go on. */
    static final int PAUSED = 1 << 9;

    /** It is a worker whose wait has timed out since its last task. */
    static final int TIMED_OUT = 1 << 10;

    /** The resize had returned when its submission began, or when its wait timed out. */
    static final int AFTER_RESIZE = 1 << 11;

    /** It has read the clock in this submission. */
    static final int READ_CLOCK = 1 << 12;

    /** It is inside {@code awaitTermination}. */
    static final int AWAITS = 1 << 13;

    /** That wait has used up its time. */
    static final int TIME_IS_UP = 1 << 14;

    /** It has entered a rejection handler in this submission. */
    static final int HANDLING = 1 << 20;

    private Marks() {}

    static boolean has(int bits) {
        return (Vm.mark() & bits) != 0;
    }

    static void set(int bits, boolean on) {
        Vm.setMark(on ? Vm.mark() | bits : Vm.mark() & ~bits);
    }

    static int slots() {
        return Vm.mark() & SLOTS;
    }

    static void addSlots(int change) {
        Vm.setMark(Vm.mark() + change);
    }
}
