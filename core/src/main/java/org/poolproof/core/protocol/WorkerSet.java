package org.poolproof.core.protocol;

import java.util.concurrent.locks.ReentrantLock;

/** The workers that have a thread, and the pool's one lock. Workers are registered and interrupted only under it. */
final class WorkerSet {
    final ReentrantLock lock = new ReentrantLock();
    private volatile WorkerStats stats = new WorkerStats(new Worker[0], 0, 0);

    WorkerStats stats() {
        return stats;
    }

    /** Registers a worker, or moves a registered one to another thread. */
    void register(Worker worker, Thread thread) {
        lock.lock();
        try {
            boolean isNew = worker.runsOn(null);
            // Before it is in the statistics, or a submitter could count a worker that has a first task as spare.
            worker.assign(thread);
            if (isNew) {
                stats = stats.with(worker);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Takes a worker out of the worker set, if it is on it, and folds in its completed count. */
    void deregister(Worker worker) {
        lock.lock();
        try {
            if (!worker.runsOn(null)) {
                stats = stats.without(worker);
                worker.assign(null);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Marks the calling worker busy, once any wake-up interrupt that is on its way has arrived. */
    void markBusy(Worker worker) {
        if (worker.tryMarkBusy()) {
            return;
        }
        // Whoever is waking the worker holds the lock until it is done.
        lock.lock();
        try {
            worker.markBusy();
        } finally {
            lock.unlock();
        }
    }

    /** Makes up to {@code most} idle workers read the word and the limits again. */
    void wakeIdle(int most) {
        lock.lock();
        try {
            int woken = 0;
            for (Worker worker : stats.workers) {
                if (worker.tryWake() && ++woken == most) {
                    return;
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Interrupts every worker, busy or not. The caller holds the lock. */
    void interruptAll() {
        for (Worker worker : stats.workers) {
            worker.interrupt();
        }
    }
}
