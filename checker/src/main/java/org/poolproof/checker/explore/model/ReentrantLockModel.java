package org.poolproof.checker.explore.model;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code ReentrantLock}. A fair one is taken for unfair, which only adds interleavings. */
class ReentrantLockModel implements Lock {
    private final Object mutex = new Object();

    public ReentrantLockModel() {}

    public ReentrantLockModel(boolean fair) {}

    @Override
    public void lock() {
        Vm.lock(mutex);
    }

    @Override
    @Blocking
    public void lockInterruptibly() throws InterruptedException {
        ThreadModel.throwIfInterruptWins(isFree());
        Vm.await(Vm.tryLock(mutex));
    }

    @Override
    public boolean tryLock() {
        return Vm.tryLock(mutex);
    }

    @Override
    @Blocking
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(isFree());
        if (!isFree()) {
            ThreadModel.waitInVain(unit.toNanos(timeout));
        }
        return Vm.tryLock(mutex);
    }

    private boolean isFree() {
        return Vm.holds(mutex) > 0 || !Vm.isLocked(mutex);
    }

    @Override
    public void unlock() {
        Vm.unlock(mutex);
    }

    @Override
    public Condition newCondition() {
        return new ConditionModel(mutex);
    }

    public boolean isLocked() {
        return Vm.holds(mutex) > 0 || Vm.isLocked(mutex);
    }

    public boolean isHeldByCurrentThread() {
        return Vm.holds(mutex) > 0;
    }

    public int getHoldCount() {
        return Vm.holds(mutex);
    }
}
