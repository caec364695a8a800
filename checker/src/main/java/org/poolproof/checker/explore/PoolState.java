package org.poolproof.checker.explore;

import org.poolproof.core.RunState;

/**
 * One state of a scenario, as a conjecture sees it. {@code --invariant} names a public static method that takes one of
 * these and returns whether the conjecture holds. It must depend on nothing else.
 */
public interface PoolState {
    /** Where a task is. Each task whose submission has begun is in exactly one of these. */
    enum Fate {
        /** Being submitted, queued, or on its way to a worker. */
        WAITING,
        RUNNING,
        /** It has returned or thrown. */
        RAN,
        /** Its submission threw. */
        REJECTED,
        /** {@code shutdownNow} returned it. */
        HANDED_BACK
    }

    /** The state in the ctl word. A pool without one is only ever RUNNING, SHUTDOWN or TERMINATED. */
    RunState runState();

    /** The count in the ctl word, which includes reserved slots. For a pool without one, {@link #liveWorkers}. */
    int workerCount();

    /** The pool's threads that have started and not ended. */
    int liveWorkers();

    /** Those of them that are inside a task. */
    int busyWorkers();

    int coreSize();

    int maxSize();

    /** 0 for a direct hand-off, and {@code Integer.MAX_VALUE} for no bound. */
    int queueCapacity();

    /** How many tasks are in the queue. */
    int queued();

    /** How many tasks have this fate now. */
    int tasks(Fate fate);

    /** How many submissions have begun. */
    int submitted();
}
