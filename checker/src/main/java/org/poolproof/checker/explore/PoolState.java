package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.core.RunState;

/**
 * One state of a scenario, as a conjecture sees it. A conjecture is a public static boolean method that takes one of
 * these, or two for {@code --step}. It must depend on nothing else, and is refused if it is seen to keep state. A search
 * grows only by the facts that its conjectures read.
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
        /** {@code shutdownNow} returned it, or {@code remove} took it out. */
        HANDED_BACK
    }

    /** A task whose submission has begun. Its text is the letter that it has in a trace. */
    interface Task {
        /** Its place in {@link PoolState#tasks()}: from 0, in the order in which the submissions began. */
        int number();

        /** Who submitted it: from 0, in the order in which threads first submitted; -1 for another task or the set-up. */
        int submitter();

        Fate fate();
    }

    /** The state in the ctl word. Where there is none of such a name, the pool is RUNNING, SHUTDOWN or TERMINATED, as its interface says. */
    RunState runState();

    /** The state's name in {@code --word-states}, which may have more than five; without that option, that of {@link #runState}. */
    default String stateName() {
        return runState().name();
    }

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

    /** Each task whose submission has begun, in that order. */
    default List<Task> tasks() {
        throw new UnsupportedOperationException("tasks");
    }

    /** The tasks that have started, in that order. A periodic one is listed for each run. */
    default List<Task> started() {
        throw new UnsupportedOperationException("started");
    }

    /** Whether no thread has to move: each has ended or waits. A timed wait may yet expire, but need not. */
    default boolean atRest() {
        throw new UnsupportedOperationException("atRest");
    }
}
