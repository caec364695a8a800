package org.poolproof.explorer.model;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.jdk.Waits;

/** A condition of a {@link ReentrantLockModel}. As its contract allows, a wait may end for no reason. */
final class ConditionModel implements Condition {
    private final Object lock;
    private final Object mutex;

    /** Apart from the wait set of the condition's own monitor, which {@code notify} reaches. */
    private final Object waitSet = new Object();

    ConditionModel(Object lock, Object mutex) {
        this.lock = lock;
        this.mutex = mutex;
    }

    boolean isOf(Object owner) {
        return lock == owner;
    }

    boolean hasWaiters() {
        return Waits.hasWaiters(waitSet);
    }

    /** Returns whether it ended before its time was up. */
    private boolean sleep(long nanos, boolean interruptible) throws InterruptedException {
        Vm.allocates();
        try {
            return Waits.await(waitSet, mutex, Vm.deadline(nanos), true, interruptible) == Waits.Wake.SIGNALLED;
        } finally {
            Vm.mayPark(lock);
        }
    }

    @Override
    public void await() throws InterruptedException {
        sleep(Vm.FOR_EVER, true);
    }

    @Override
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        return sleep(unit.toNanos(timeout), true);
    }

    /** Under a program's own clock, a wait that is signalled has all of its time left, or none. */
    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        if (!Vm.hasClock()) {
            return sleep(nanos, true) && nanos > 0 && !isLate(nanos) ? nanos : Math.min(nanos, 0);
        }
        long begin = System.nanoTime();
        long end = begin + Math.max(nanos, 0);
        sleep(end - begin, true);
        return end - System.nanoTime();
    }

    @Blocking
    private static boolean isLate(long nanos) {
        boolean late = Vm.choose(2) == 1;
        if (late) {
            Vm.expire(Vm.deadline(nanos));
        }
        return late;
    }

    @Override
    public void awaitUninterruptibly() {
        try {
            sleep(Vm.FOR_EVER, false);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public boolean awaitUntil(Date deadline) {
        Vm.require(lock, false);
        return false;
    }

    @Override
    public void signal() {
        Waits.signal(waitSet, mutex, false);
    }

    @Override
    public void signalAll() {
        Waits.signalAll(waitSet, mutex);
    }
}
