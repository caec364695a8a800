package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.RUNNING;
import static org.poolproof.core.Ctl.SHUTDOWN;
import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.TERMINATED;
import static org.poolproof.core.Ctl.runStateOf;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Condition;
import org.poolproof.core.AtomicCtl;

/** The way from a shutdown to TERMINATED, and the wait for it. */
final class Termination {
    private final AtomicCtl ctl;
    private final BlockingQueue<Runnable> queue;
    private final Host host;
    private final WorkerSet workers;
    private final Condition terminated;

    Termination(AtomicCtl ctl, BlockingQueue<Runnable> queue, Host host, WorkerSet workers) {
        this.ctl = ctl;
        this.queue = queue;
        this.host = host;
        this.workers = workers;
        terminated = workers.lock.newCondition();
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
        workers.lock.lock();
        try {
            if (!isDrained(ctl.get())) {
                return false;
            }
            if (ctl.tryTidy()) {
                return true;
            }
            // A worker may be asleep, waiting for a task that another took. As it leaves, it wakes the next.
            workers.wakeIdle(1);
            return false;
        } finally {
            workers.lock.unlock();
        }
    }

    private void markTerminated() {
        workers.lock.lock();
        try {
            ctl.markTerminated();
            terminated.signalAll();
        } finally {
            workers.lock.unlock();
        }
    }

    boolean await(long nanos) throws InterruptedException {
        workers.lock.lock();
        try {
            long left = nanos;
            while (runStateOf(ctl.get()) != TERMINATED) {
                if (left <= 0) {
                    return false;
                }
                left = terminated.awaitNanos(left);
            }
            return true;
        } finally {
            workers.lock.unlock();
        }
    }
}
