package org.poolproof.checker.explore.driver;

import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** A thread factory that may return null or throw, and starts that may throw, so many times in all. */
final class ThreadSupply implements ThreadFactory {
    /** What a creation or a start throws. */
    static final class NoMoreThreads extends OutOfMemoryError {
        private static final long serialVersionUID = 1L;
    }

    private int failuresLeft = Vm.given(Scenario.class).threadFailures();
    private boolean open;

    /** No failure happens before this. */
    void open() {
        open = true;
    }

    @Override
    public @Nullable Thread newThread(Runnable body) {
        return creationFails() ? null : new Thread(body);
    }

    @Ghost
    private boolean creationFails() {
        if (!failsNow()) {
            return false;
        }
        if (Vm.choose(2) == 1) {
            Vm.say("the thread factory throws");
            throw new NoMoreThreads();
        }
        Vm.say("the thread factory returns null");
        return true;
    }

    /** A user's factory has been asked for a thread. */
    void creating() {
        if (failsNow()) {
            Vm.say("the thread factory throws");
            throw new NoMoreThreads();
        }
    }

    void starting() {
        if (failsNow()) {
            Vm.say("the start of a thread throws");
            throw new NoMoreThreads();
        }
    }

    private boolean failsNow() {
        if (!open || failuresLeft == 0 || Vm.choose(2) == 0) {
            return false;
        }
        failuresLeft--;
        return true;
    }
}
