package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Vm;

/**
 * The invariants of the ctl word, judged at each change by who makes it. A thread gains a slot by raising the count,
 * hands one to each thread that it starts, and may lower the count only by a slot of its own.
 */
final class WordRules {
    private final Bounds sizes;

    WordRules(Bounds sizes) {
        this.sizes = sizes;
    }

    void changed(WordLayout layout, long before, long after) {
        int from = layout.state(before);
        int to = layout.state(after);
        int was = layout.count(before);
        int count = layout.count(after);
        if (from != to) {
            stateChanged(layout, from, to, was, count);
        } else if (count == was + 1) {
            reserved(count);
        } else if (count == was - 1) {
            released(count, to == 0);
        } else if (count != was) {
            Vm.fail("count-exact", "the count jumps from %s to %s", was, count);
        }
    }

    private static void stateChanged(WordLayout layout, int from, int to, int was, int count) {
        String next = layout.nameOf(to);
        boolean tidies = layout.names().contains("TIDYING");
        boolean isEdge = to > from
                && !(next.equals("TIDYING") && from == 0)
                && !(tidies && next.equals("TERMINATED") && !layout.nameOf(from).equals("TIDYING"));
        if (was == 0 && count == layout.count(-1)) {
            Vm.fail("count-exact", "a slot is released at count 0, and the count borrows from the state");
        }
        if (!isEdge) {
            Vm.fail("forward-only", "the state goes from %s to %s", layout.nameOf(from), next);
        }
        if (count != was) {
            // The last worker of a pool that has no TIDYING may leave and end the pool at once.
            if (tidies || count != was - 1 || Marks.slots() == 0) {
                Vm.fail("count-exact", "a change of state takes the count from %s to %s", was, count);
            }
            Marks.addSlots(-1);
        }
        if (next.equals("TIDYING") && count != 0) {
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
}
