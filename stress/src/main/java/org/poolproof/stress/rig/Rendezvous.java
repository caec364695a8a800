package org.poolproof.stress.rig;

import java.util.concurrent.atomic.AtomicInteger;

/** The body of two tasks that end only once both are running. If one is left in the queue, it is stranded. */
public final class Rendezvous implements Runnable {
    private final AtomicInteger running = new AtomicInteger();
    private final Rig<?> rig;

    public Rendezvous(Rig<?> rig) {
        this.rig = rig;
    }

    @Override
    public void run() {
        running.incrementAndGet();
        rig.expect(() -> running.get() == 2, PoolFaults.STRANDED);
    }
}
