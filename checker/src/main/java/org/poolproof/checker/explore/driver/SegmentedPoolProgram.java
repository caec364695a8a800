package org.poolproof.checker.explore.driver;

import java.util.concurrent.BlockingQueue;
import org.poolproof.executor.queue.SegmentedQueue;

/** Our pool on its default queue, whose own bytecode runs in place of a model. Each segment has one slot. */
public final class SegmentedPoolProgram extends OurPoolProgram {
    public enum Feature {
        /** A wait begins with one look at the queue. */
        SPINS
    }

    @Override
    BlockingQueue<Runnable> createQueue() {
        return new SegmentedQueue<>(scenario.queue(), 1, variant.has(Feature.SPINS) ? 1 : 0);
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
