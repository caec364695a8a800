package org.poolproof.explorer.model;

import java.util.concurrent.TimeUnit;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.jdk.Waits;

/** {@code CountDownLatch}. */
final class CountDownLatchModel {
    private volatile int count;

    CountDownLatchModel(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("count < 0");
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

    public void await() throws InterruptedException {
        await(Vm.FOR_EVER, TimeUnit.NANOSECONDS);
    }

    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        long deadline = Vm.deadline(unit.toNanos(timeout));
        return Waits.result(awaitUntil(deadline), deadline);
    }

    @Blocking
    private boolean awaitUntil(long deadline) throws InterruptedException {
        Waits.awaitOrGiveUp(this, count == 0, deadline);
        return count == 0;
    }
}
