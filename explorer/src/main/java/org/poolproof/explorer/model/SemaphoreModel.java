package org.poolproof.explorer.model;

import java.util.concurrent.TimeUnit;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.jdk.Waits;

/** {@code Semaphore}, unless it is fair or a thread waits for several permits, and so can hold up those behind it. */
final class SemaphoreModel {
    private int permits;

    SemaphoreModel(int permits) {
        this.permits = permits;
    }

    SemaphoreModel(int permits, boolean fair) {
        this(permits);
        Vm.require(this, !fair);
    }

    public void acquire() throws InterruptedException {
        tryAcquire(Vm.FOR_EVER, TimeUnit.NANOSECONDS);
    }

    @Blocking
    public void acquireUninterruptibly() {
        Vm.mayPark(this);
        Vm.await(tryAcquire());
    }

    @Atomic
    public boolean tryAcquire() {
        Vm.say(permits > 0 ? "takes a permit" : "finds no permit");
        if (permits <= 0) {
            return false;
        }
        permits--;
        return true;
    }

    public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        long deadline = Vm.deadline(unit.toNanos(timeout));
        return Waits.result(acquireUntil(deadline), deadline);
    }

    @Blocking
    private boolean acquireUntil(long deadline) throws InterruptedException {
        Waits.awaitOrGiveUp(this, permits > 0, deadline);
        return tryAcquire();
    }

    public void release() {
        release(1);
    }

    @Atomic
    public void release(int count) {
        Vm.require(this, count >= 0 && permits + count >= permits);
        permits += count;
        Vm.say("releases a permit");
    }

    @Atomic
    public int availablePermits() {
        return permits;
    }

    @Atomic
    public int drainPermits() {
        int drained = permits;
        permits = 0;
        return drained;
    }
}
