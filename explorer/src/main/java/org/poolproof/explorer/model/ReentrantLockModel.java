package org.poolproof.explorer.model;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.jdk.Waits;

/** {@code ReentrantLock}, unless it is fair or is asked who waits for it. */
final class ReentrantLockModel implements Lock {
    private final Object mutex = new Object();

    ReentrantLockModel() {}

    ReentrantLockModel(boolean fair) {
        Vm.require(this, !fair);
    }

    @Override
    public void lock() {
        mayAllocate();
        Vm.lock(mutex);
        Vm.mayPark(this);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        mayAllocate();
        if (!Vm.lockUnlessInterrupted(mutex)) {
            Waits.throwIfInterrupted();
        }
        Vm.mayPark(this);
    }

    /** On JDK 17 a thread that has to wait allocates its place in line. */
    private void mayAllocate() {
        if (Vm.watchesAllocations() && !isFree()) {
            Vm.allocates();
        }
    }

    @Override
    public boolean tryLock() {
        return Vm.tryLock(mutex);
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        long deadline = Vm.deadline(unit.toNanos(timeout));
        return Waits.result(lockUntil(deadline), deadline);
    }

    @Blocking
    private boolean lockUntil(long deadline) throws InterruptedException {
        Waits.awaitOrGiveUp(this, isFree(), deadline);
        return Vm.tryLock(mutex);
    }

    private boolean isFree() {
        return isHeldByCurrentThread() || !Vm.isLocked(mutex);
    }

    @Override
    public void unlock() {
        Vm.unlock(mutex);
    }

    @Override
    public Condition newCondition() {
        return new ConditionModel(this, mutex);
    }

    public boolean isLocked() {
        return isHeldByCurrentThread() || Vm.isLocked(mutex);
    }

    public boolean isHeldByCurrentThread() {
        return Vm.holds(mutex) > 0;
    }

    public boolean hasWaiters(Condition condition) {
        Vm.require(this, condition instanceof ConditionModel own && own.isOf(this) && isHeldByCurrentThread());
        return ((ConditionModel) condition).hasWaiters();
    }

    public int getHoldCount() {
        return Vm.holds(mutex);
    }
}
