package org.poolproof.checker.explore.model;

import java.util.concurrent.TimeUnit;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code Semaphore}. A fair one is taken for unfair, which only adds interleavings. */
class SemaphoreModel {
    private int permits;

    public SemaphoreModel(int permits) {
        this.permits = permits;
    }

    public SemaphoreModel(int permits, boolean fair) {
        this(permits);
    }

    private static int checked(int count) {
        if (count < 0) {
            throw new IllegalArgumentException();
        }
        return count;
    }

    @Atomic
    private boolean take(int count) {
        if (permits < checked(count)) {
            Vm.say("finds no permit");
            return false;
        }
        permits -= count;
        Vm.say("takes a permit");
        return true;
    }

    @Blocking
    private boolean take(int count, long nanos) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(permits >= checked(count));
        if (permits < count) {
            ThreadModel.waitInVain(nanos);
            return false;
        }
        return take(count);
    }

    @Blocking
    private void takeWhateverHappens(int count) {
        Vm.await(take(count));
    }

    @Atomic
    private void give(int count) {
        permits += checked(count);
        Vm.say("releases a permit");
    }

    public void acquire() throws InterruptedException {
        take(1, Long.MAX_VALUE);
    }

    public void acquire(int count) throws InterruptedException {
        take(count, Long.MAX_VALUE);
    }

    public void acquireUninterruptibly() {
        takeWhateverHappens(1);
    }

    public void acquireUninterruptibly(int count) {
        takeWhateverHappens(count);
    }

    public boolean tryAcquire() {
        return take(1);
    }

    public boolean tryAcquire(int count) {
        return take(count);
    }

    public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        return take(1, unit.toNanos(timeout));
    }

    public boolean tryAcquire(int count, long timeout, TimeUnit unit) throws InterruptedException {
        return take(count, unit.toNanos(timeout));
    }

    public void release() {
        give(1);
    }

    public void release(int count) {
        give(count);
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

    @Atomic
    protected void reducePermits(int count) {
        permits -= checked(count);
    }
}
