package org.poolproof.checker.explore.driver;

import org.poolproof.checker.explore.guest.Vm;

/**
 * The invariants of the ctl word, judged at each change by who makes it. A thread gains a slot by raising the count,
 * hands one to each thread that it starts, and may lower the count only by a slot of its own.
 *
 * <p>The layout is stated here afresh: the {@code Ctl} under check may be wrong.
 */
final class WordRules {
    private static final int COUNT_BITS = 29;
    private static final int RUNNING = -1;
    private static final int SHUTDOWN = 0;
    private static final int STOP = 1;
    private static final int TIDYING = 2;
    private static final int TERMINATED = 3;

    private final Sizes sizes;

    WordRules(Sizes sizes) {
        this.sizes = sizes;
    }

    void changed(int before, int after) {
        int from = before >> COUNT_BITS;
        int to = after >> COUNT_BITS;
        int was = before - (from << COUNT_BITS);
        int count = after - (to << COUNT_BITS);
        if (from != to) {
            stateChanged(from, to, was, count);
        } else if (count == was + 1) {
            reserved(count);
        } else if (count == was - 1) {
            released(count, to == RUNNING);
        } else {
            Vm.fail("count-exact", "the count jumps from %s to %s", was, count);
        }
    }

    private static void stateChanged(int from, int to, int was, int count) {
        boolean isEdge = switch (to) {
            case SHUTDOWN -> from == RUNNING;
            case STOP -> from == RUNNING || from == SHUTDOWN;
            case TIDYING -> from == SHUTDOWN || from == STOP;
            default -> to == TERMINATED && from == TIDYING;
        };
        if (was == 0 && count == (1 << COUNT_BITS) - 1) {
            Vm.fail("count-exact", "a slot is released at count 0, and the count borrows from the state");
        }
        if (!isEdge) {
            Vm.fail("forward-only", "the state goes from %s to %s", nameOf(from), nameOf(to));
        }
        if (count != was) {
            Vm.fail("count-exact", "a change of state takes the count from %s to %s", was, count);
        }
        if (to == TIDYING && count != 0) {
            Vm.fail("terminated-once", "the pool enters TIDYING at count %s", count);
        }
    }

    private void reserved(int count) {
        if (count > sizes.bound()) {
            Vm.fail(
                    "within-bound",
                    "a reservation takes the count to %s, past the maximum of %s",
                    count,
                    sizes.bound());
        }
        Marks.addSlots(1);
    }

    private void released(int count, boolean running) {
        if (Marks.slots() == 0) {
            Vm.fail("count-exact", "%s releases a slot that it does not hold", Thread.currentThread());
        }
        Marks.addSlots(-1);
        if (Marks.slots() == 0 && Marks.has(Marks.TIMED_OUT)) {
            if (running && count < sizes.floor()) {
                Vm.fail(
                        "keeps-core",
                        "a time-out takes the count to %s, below the core size of %s",
                        count,
                        sizes.floor());
            }
            Marks.set(Marks.TIMED_OUT | Marks.AFTER_RESIZE, false);
        }
    }

    /** Takes a slot from the current thread, for one that it starts. */
    static void handOver() {
        if (Marks.slots() == 0) {
            Vm.fail("count-exact", "%s starts a worker without a slot for it", Thread.currentThread());
        }
        Marks.addSlots(-1);
    }

    /** The current thread has returned from a call, or has ended. */
    static void requireNoSlot() {
        if (Marks.slots() != 0) {
            Vm.fail("count-exact", "%s leaves with a slot that is now never released", Thread.currentThread());
        }
    }

    private static String nameOf(int state) {
        return switch (state) {
            case RUNNING -> "RUNNING";
            case SHUTDOWN -> "SHUTDOWN";
            case STOP -> "STOP";
            case TIDYING -> "TIDYING";
            case TERMINATED -> "TERMINATED";
            default -> "one that has no name";
        };
    }
}
