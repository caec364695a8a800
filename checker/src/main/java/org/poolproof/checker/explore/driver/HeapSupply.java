package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Vm;

/** A heap on which any allocation may fail, so many times in all. */
final class HeapSupply {
    /** What an allocation throws. */
    static final class HeapIsFull extends OutOfMemoryError {
        private static final long serialVersionUID = 1L;
    }

    private int failuresLeft;

    HeapSupply(int failures) {
        failuresLeft = failures;
    }

    void allocating() {
        if (failuresLeft > 0 && Vm.choose(2) == 1) {
            failuresLeft--;
            Vm.say("runs out of memory");
            throw new HeapIsFull();
        }
    }

    /** Makes a call that may run out of memory, again and again until it returns. */
    static void insist(Runnable call) {
        while (true) {
            try {
                call.run();
                return;
            } catch (HeapIsFull full) {
                // A pool promises only that the next call finishes the job.
            }
        }
    }
}
