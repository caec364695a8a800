package org.poolproof.core.protocol;

import org.jspecify.annotations.Nullable;

/**
 * The workers, newest first. Its monitor is the pool's one lock: workers are registered and interrupted only under it.
 * Nothing here allocates, and taking a monitor does not either, so a worker can always leave. Counting takes no lock.
 */
public final class WorkerSet {
    // Written under the lock.
    private volatile @Nullable Worker newest;
    private volatile int size;
    private volatile int largest;

    /** Carries the completed count of all who have left, so that one write moves a leaver's count into the total. */
    private volatile @Nullable Worker lastLeaver;

    WorkerSet() {}

    /** Registers a worker, or moves a registered one to another thread. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // The lock orders the writers.
    synchronized void register(Worker worker, Thread thread) {
        boolean isNew = worker.runsOn(null);
        worker.assign(thread);
        if (isNew) {
            if (size == largest) {
                largest++;
            }
            size++;
        }
        Worker first = newest;
        if (worker != first && worker.newer == null) {
            worker.older = first;
            if (first != null) {
                first.newer = worker;
            }
            newest = worker;
        }
    }

    /** Stops counting a worker. It keeps its place until {@link #remove}, since it may yet be registered again. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // The lock orders the writers.
    synchronized void deregister(Worker worker) {
        if (!worker.runsOn(null)) {
            worker.assign(null);
            size--;
        }
    }

    /** Forgets a worker for good. It keeps its link to the older ones, for a count that is passing through it. */
    synchronized void remove(Worker worker) {
        deregister(worker);
        Worker newer = worker.newer;
        Worker older = worker.older;
        if (newer == null && worker != newest) {
            return;
        }
        worker.leaveAfter(lastLeaver);
        lastLeaver = worker;
        if (newer == null) {
            newest = older;
        } else {
            newer.older = older;
        }
        if (older != null) {
            older.newer = newer;
        }
        worker.newer = null;
    }

    /** Marks the calling worker busy, once any wake-up interrupt that is on its way has arrived. */
    void markBusy(Worker worker) {
        if (!worker.tryMarkBusy()) {
            // Whoever is waking the worker holds the lock until it is done.
            synchronized (this) {
                worker.markBusy();
            }
        }
    }

    /** Makes up to {@code most} idle workers read the word and the limits again. */
    synchronized void wakeIdle(int most) {
        int woken = 0;
        for (Worker worker = newest; worker != null; worker = worker.older) {
            if (worker.tryWake() && ++woken == most) {
                return;
            }
        }
    }

    /** Interrupts every worker, busy or not. The caller holds the lock. */
    void interruptAll() {
        for (Worker worker = newest; worker != null; worker = worker.older) {
            worker.interrupt();
        }
    }

    /** Whether at least {@code wanted} workers have no task, so that each will take one from the queue. */
    public boolean hasSpare(int wanted) {
        int missing = wanted;
        for (Worker worker = newest; worker != null && missing > 0; worker = worker.older) {
            if (worker.isSpare()) {
                missing--;
            }
        }
        return missing == 0;
    }

    public int size() {
        return size;
    }

    public int largest() {
        return largest;
    }

    public int busy() {
        int busy = 0;
        for (Worker worker = newest; worker != null; worker = worker.older) {
            if (worker.isBusy()) {
                busy++;
            }
        }
        return busy;
    }

    /** The tasks that have ended, in whatever way. */
    public long completed() {
        while (true) {
            Worker leaver = lastLeaver;
            long completed = leaver == null ? 0 : leaver.completedByLeavers();
            for (Worker worker = newest; worker != null; worker = worker.older) {
                if (worker != leaver) {
                    completed += worker.completed();
                }
            }
            if (leaver == lastLeaver) {
                return completed;
            }
        }
    }
}
