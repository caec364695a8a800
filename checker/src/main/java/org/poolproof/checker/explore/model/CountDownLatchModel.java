package org.poolproof.checker.explore.model;

import java.util.concurrent.TimeUnit;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code CountDownLatch}. */
class CountDownLatchModel {
    private volatile int count;

    public CountDownLatchModel(int count) {
        if (count < 0) {
            throw new IllegalArgumentException();
        }
        this.count = count;
    }

    @Atomic
    public void countDown() {
        count = Math.max(0, count - 1);
    }

    public long getCount() {
        return count;
    }

    @Blocking
    public void await() throws InterruptedException {
        ThreadModel.throwIfInterruptWins(count == 0);
        Vm.await(count == 0);
    }

    @Blocking
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(count == 0);
        if (count > 0) {
            ThreadModel.waitInVain(unit.toNanos(timeout));
        }
        return count == 0;
    }
}
