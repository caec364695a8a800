package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.RUNNING;
import static org.poolproof.core.Ctl.SHUTDOWN;
import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.TERMINATED;
import static org.poolproof.core.Ctl.runStateOf;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.poolproof.core.AtomicCtl;

/** The way from a shutdown to TERMINATED, and the wait for it. */
final class Termination {
    private final AtomicCtl ctl;
    private final WorkQueue queue;
    private final Host host;
    private final WorkerSet workers;
    private final CountDownLatch terminated = new CountDownLatch(1);

    Termination(AtomicCtl ctl, WorkQueue queue, Host host, WorkerSet workers) {
        this.ctl = ctl;
        this.queue = queue;
        this.host = host;
        this.workers = workers;
    }

    /** Whether the pool has shut down and has no more tasks to give to its workers. */
    boolean isDrained(int word) {
        return runStateOf(word) >= STOP || (runStateOf(word) == SHUTDOWN && queue.isEmpty());
    }

    /** Terminates the pool if nothing is left of it. Follows every shutdown, release and removal from the queue. */
    void tryTerminate() {
        host.wakeSubmitters();
        if (runStateOf(ctl.get()) == RUNNING || !tryTidy()) {
            return;
        }
        try {
            host.terminated();
        } finally {
            markTerminated();
        }
    }

    private boolean tryTidy() {
        // Under the lock no worker can queue a periodic task again and leave between our look and our CAS.
        synchronized (workers) {
            if (!isDrained(ctl.get())) {
                return false;
            }
            if (ctl.tryTidy()) {
                return true;
            }
            // A worker may be asleep, waiting for a task that another took. As it leaves, it wakes the next.
            workers.wakeIdle(1);
            return false;
        }
    }

    private void markTerminated() {
        ctl.markTerminated();
        terminated.countDown();
    }

    boolean await(long nanos) throws InterruptedException {
        return runStateOf(ctl.get()) == TERMINATED || (nanos > 0 && terminated.await(nanos, TimeUnit.NANOSECONDS));
    }
}
