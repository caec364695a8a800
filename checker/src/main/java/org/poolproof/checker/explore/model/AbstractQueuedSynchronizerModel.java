package org.poolproof.checker.explore.model;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Vm;

/** The exclusive mode of {@code AbstractQueuedSynchronizer}, without its queue: a waiter may try again at any time. */
abstract class AbstractQueuedSynchronizerModel extends AbstractOwnableSynchronizer {
    private static final long serialVersionUID = 1L;

    private volatile int state;

    protected AbstractQueuedSynchronizerModel() {}

    protected final int getState() {
        return state;
    }

    protected final void setState(int state) {
        this.state = state;
    }

    @Atomic
    protected final boolean compareAndSetState(int expected, int next) {
        if (state != expected) {
            Vm.say("CAS on %s's lock fails", this);
            return false;
        }
        Vm.say("CAS on %s's lock succeeds", this);
        state = next;
        return true;
    }

    protected boolean tryAcquire(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryRelease(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean isHeldExclusively() {
        throw new UnsupportedOperationException();
    }

    public final void acquire(int amount) {
        while (!tryAcquire(amount)) {
            Vm.retrying();
        }
    }

    public final boolean release(int amount) {
        return tryRelease(amount);
    }
}
