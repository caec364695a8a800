package org.poolproof.executor;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the tasks that did not simply run to their end. No decision of the pool reads it. */
final class TaskCounters {
    /** Tasks that a worker took and that threw, or whose future failed. */
    final AtomicLong failed = new AtomicLong();

    /** Futures that a worker took and that were cancelled, before or during their run. */
    final AtomicLong skipped = new AtomicLong();

    /** Cancelled futures, whether a worker took them or they were removed. */
    final AtomicLong cancelled = new AtomicLong();

    final AtomicLong rejected = new AtomicLong();

    /** Tasks taken out of the queue that were not cancelled. */
    final AtomicLong removed = new AtomicLong();

    void countRemoved(Runnable task) {
        if (PoolTask.isCancelled(task)) {
            countCancelled(task);
        } else {
            removed.incrementAndGet();
        }
    }

    /** A purge may still have the task in hand, and must not count it again when it finds it cancelled. */
    void countHandedBack(Runnable task, boolean willBeCancelled) {
        if (willBeCancelled && task instanceof PoolTask<?> own && !own.isCancelled()) {
            if (own.claimCount()) {
                removed.incrementAndGet();
            }
        } else {
            countRemoved(task);
        }
    }

    void countCancelled(Runnable task) {
        if (!(task instanceof PoolTask<?> own) || own.claimCount()) {
            cancelled.incrementAndGet();
        }
    }
}
