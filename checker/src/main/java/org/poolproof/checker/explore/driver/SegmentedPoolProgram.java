package org.poolproof.checker.explore.driver;

import java.util.concurrent.BlockingQueue;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.explorer.guest.Vm;

/** Our pool on its default queue, whose own bytecode runs in place of a model. Each segment has one slot. */
public final class SegmentedPoolProgram extends OurPoolProgram {
    @Override
    BlockingQueue<Runnable> createQueue() {
        return new SegmentedQueue<>(sizes.queue, 1, Vm.setting("spins"));
    }

    @Override
    public void timedOut(long nanos) {
        super.timedOut(nanos);
        WaitClock.waitExpired();
    }

    @Override
    public long nanoTime() {
        return WaitClock.read();
    }
}
