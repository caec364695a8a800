package org.poolproof.checker.explore.model;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/**
 * A condition of a {@code ReentrantLock}: a signal wakes the longest waiter, and a wait may also end for no reason. A
 * timed wait that is signalled has all of its time left, or none.
 */
@SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
final class ConditionModel implements Condition {
    private static final long NO_LIMIT = Long.MAX_VALUE;

    private enum Wake {
        SIGNALLED,
        INTERRUPTED,
        TIMED_OUT
    }

    private final Object mutex;
    private Object[] waiters = Items.none();

    ConditionModel(Object mutex) {
        this.mutex = mutex;
    }

    @Override
    public void await() throws InterruptedException {
        awaitNanos(NO_LIMIT);
    }

    @Override
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitNanos(unit.toNanos(timeout)) > 0;
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        if (!join(true)) {
            throw new InterruptedException();
        }
        Wake wake = sleepUnlocked(nanos, true);
        if (wake == Wake.INTERRUPTED) {
            throw new InterruptedException();
        }
        return wake == Wake.TIMED_OUT ? Math.min(nanos, 0) : nanos;
    }

    @Override
    public void awaitUninterruptibly() {
        join(false);
        sleepUnlocked(NO_LIMIT, false);
    }

    @Override
    public boolean awaitUntil(Date deadline) {
        throw Vm.unsupported("a wait until a time of day");
    }

    @Atomic
    private boolean join(boolean interruptible) {
        if (interruptible && ThreadModel.currentThread().takeInterrupt()) {
            Vm.say("is interrupted");
            return false;
        }
        requireLock();
        waiters = Items.with(waiters, Vm.currentThread());
        Vm.say("begins to wait");
        return true;
    }

    private Wake sleepUnlocked(long nanos, boolean interruptible) {
        int holds = Vm.holds(mutex);
        for (int i = 0; i < holds; i++) {
            Vm.unlock(mutex);
        }
        Wake wake = sleep(nanos, interruptible);
        for (int i = 0; i < holds; i++) {
            Vm.lock(mutex);
        }
        return wake;
    }

    @Blocking
    private Wake sleep(long nanos, boolean interruptible) {
        int index = Items.identityIndexOf(waiters, Vm.currentThread());
        if (index >= 0) {
            waiters = Items.without(waiters, index);
            if (interruptible && ThreadModel.currentThread().takeInterrupt()) {
                Vm.say("is interrupted");
                return Wake.INTERRUPTED;
            }
        }
        if (nanos <= 0 || Vm.choose(2) == 1) {
            ThreadModel.waitInVain(nanos);
            return Wake.TIMED_OUT;
        }
        if (index >= 0) {
            Vm.optional();
        }
        Vm.say(index >= 0 ? "wakes for no reason" : "wakes");
        return Wake.SIGNALLED;
    }

    @Override
    @Atomic
    public void signal() {
        requireLock();
        Vm.say("signals a waiter");
        if (waiters.length > 0) {
            waiters = Items.without(waiters, 0);
        }
    }

    @Override
    @Atomic
    public void signalAll() {
        requireLock();
        Vm.say("signals all waiters");
        if (waiters.length > 0) {
            waiters = Items.none();
        }
    }

    /** Wakes any one waiter, as {@code notify} may. */
    @Atomic
    void signalAny() {
        requireLock();
        Vm.say("notifies a waiter");
        if (waiters.length > 0) {
            waiters = Items.without(waiters, Vm.choose(waiters.length));
        }
    }

    boolean isOf(Object monitor) {
        return mutex == monitor;
    }

    private void requireLock() {
        if (Vm.holds(mutex) == 0) {
            throw new IllegalMonitorStateException();
        }
    }
}
