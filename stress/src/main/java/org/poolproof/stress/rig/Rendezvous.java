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
        if (!rig.eventually(() -> running.get() == 2)) {
            rig.noteFault(PoolFaults.STRANDED);
        }
    }
}
