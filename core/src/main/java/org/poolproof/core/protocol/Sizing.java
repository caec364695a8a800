package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.workerCountOf;

import org.poolproof.core.AtomicCtl;

/** How many workers the pool should have: its limits, and what its queue asks for within them. */
final class Sizing {
    private final AtomicCtl ctl;
    private final WorkQueue queue;
    private final WorkerSet workers;
    final boolean growsFirst;

    /** Written under the pool's lock. */
    volatile Limits limits;

    Sizing(AtomicCtl ctl, WorkQueue queue, WorkerSet workers, Growth growth, Limits limits) {
        this.ctl = ctl;
        this.queue = queue;
        this.workers = workers;
        this.growsFirst = growth == Growth.GROW_FIRST;
        this.limits = limits;
    }

    /** The count below which a new task gets a worker of its own, without passing through the queue. */
    int forNewTask() {
        Limits now = limits;
        return growsFirst && lacksSpare(now, 1) ? now.max() : now.core();
    }

    /** The count below which a task that is in the queue calls for one more worker. */
    int forQueuedTask() {
        return growsFirst && lacksSpare(limits, 0) ? limits.max() : 1;
    }

    /** The same for whatever the queue holds now, so 0 if it is empty. */
    int forQueue() {
        return queue.isEmpty() ? 0 : forQueuedTask();
    }

    /** Whether the pool can grow, and has too few spare workers for the queued tasks and {@code extra} more. */
    private boolean lacksSpare(Limits now, int extra) {
        return workerCountOf(ctl.get()) < now.max() && !workers.hasSpare(queue.size() + extra);
    }
}
