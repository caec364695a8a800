package org.poolproof.core.protocol;

import java.util.Arrays;

/** The registered workers at one moment. It is replaced, never changed, so that statistics need no lock. */
public final class WorkerStats {
    final Worker[] workers;
    private final long completedByLeavers;
    private final int largest;

    WorkerStats(Worker[] workers, long completedByLeavers, int largest) {
        this.workers = workers;
        this.completedByLeavers = completedByLeavers;
        this.largest = largest;
    }

    WorkerStats with(Worker worker) {
        Worker[] more = Arrays.copyOf(workers, workers.length + 1);
        more[workers.length] = worker;
        return new WorkerStats(more, completedByLeavers, Math.max(largest, more.length));
    }

    WorkerStats without(Worker worker) {
        Worker[] fewer = new Worker[workers.length - 1];
        int next = 0;
        for (Worker other : workers) {
            if (other != worker) {
                fewer[next++] = other;
            }
        }
        return new WorkerStats(fewer, completedByLeavers + worker.completed(), largest);
    }

    /** Whether at least {@code wanted} workers have no task, so that each will take one from the queue. */
    public boolean hasSpare(int wanted) {
        int missing = wanted;
        for (int i = 0; i < workers.length && missing > 0; i++) {
            if (!workers[i].isBusy()) {
                missing--;
            }
        }
        return missing == 0;
    }

    public int size() {
        return workers.length;
    }

    public int largest() {
        return largest;
    }

    public int busy() {
        int busy = 0;
        for (Worker worker : workers) {
            if (worker.isBusy()) {
                busy++;
            }
        }
        return busy;
    }

    /** The tasks that have ended, in whatever way. */
    public long completed() {
        long completed = completedByLeavers;
        for (Worker worker : workers) {
            completed += worker.completed();
        }
        return completed;
    }
}
