package org.poolproof.prover.automaton;

import java.util.List;

/**
 * One step that other threads may see or affect, with its result. It can be taken only where it would have that result.
 *
 * @param value what its kind says
 * @param detail a second number, where its kind has one
 * @param words for {@link Kind#CTL}, by the word before, the set of words after as bits
 * @param text what a trace says of it
 */
public record Event(Kind kind, int value, int detail, List<Integer> words, String text, String where) {
    /** In the detail of a step of the word: its argument is at most some maximum size that the thread has read. */
    public static final int AT_MOST_MAX = AbstractValue.Range.AT_MOST_MAX;

    /** Likewise: it is at least the current core size. */
    public static final int AT_LEAST_CORE = AbstractValue.Range.AT_LEAST_CORE;

    /** Likewise, for a reservation: it is at least the maximum of the limits that the thread read last. */
    public static final int AT_LEAST_MAX = AbstractValue.Range.AT_LEAST_MAX;

    /** Whether an event is about the chosen task or worker. */
    public static final int OTHER = 0;

    public static final int CHOSEN = 1;

    /** What a worker's thread field holds. */
    public static final int NOBODY = 0;

    public static final int CALLER = 1;
    public static final int NEW_THREAD = 2;

    /** A flag has a value from 0 to one less than this. */
    public static final int FLAGS = 8;

    /** The ways into core that promise something. */
    public enum Entry {
        PLAIN,
        SUBMIT,
        /** A worker queues a periodic task again. */
        REQUEUE,
        SHUTDOWN,
        SHUTDOWN_NOW,
        AWAIT_TERMINATION
    }

    /** How a call ends. */
    public enum Result {
        RETURNS,
        /** A submission succeeds, or a wait for termination may answer true. */
        SUCCEEDS,
        HANDS_BACK,
        THROWS
    }

    public enum Kind {
        /** Value: an {@link Entry}. Detail: whether its task is chosen. */
        BEGIN,
        /** Value: a {@link Result}. Detail: the {@link Entry}. */
        END,
        /** The activation ends, and a worker that it owns is still registered. */
        LEAVES_WORKER,
        /** Value: the change of the count. Detail: the tags of the bound or floor. */
        CTL,
        LOCK,
        UNLOCK,

        AWAIT_LATCH,
        OPEN_LATCH,
        PASS_LATCH,
        CORE_TIME_OUT_IS_ON,
        /** By the chosen worker, without the lock; or by anyone in a pool that grows first. */
        READ_LIMITS,
        LOWER_LIMITS,
        /** Only in a pool that grows first, as the next two. */
        RAISE_MAXIMUM,
        /** The count that the thread read last is at least the maximum that it read last. */
        FINDS_MAXIMUM,
        /** Value: the flag of some worker. */
        FINDS_FLAG,
        EMPTY,
        NOT_EMPTY,
        /** Value, for this and the next five: whether the task is chosen. */
        OFFER,
        TAKE,
        TAKE_BACK,
        GONE,
        REMOVE,
        /** Detail: whether the worker is chosen. */
        RUN,
        RUN_ENDS,
        DRAIN_BEGINS,
        DRAIN,
        /** Detail: whether the worker is chosen. */
        WAIT,
        TIME_OUT,
        WAIT_FAILS,
        /** Detail, for this and the next: whether the worker is chosen. */
        WAIT_INTERRUPTED,
        CLEAR_INTERRUPT,
        INTERRUPT_CHOSEN,
        INTERRUPT_MEMBER,
        HOOK,
        HOOK_THROWS,
        WAKE_SUBMITTERS,
        /** Value and detail: whether the chosen task, and the chosen worker, go to the new thread. */
        START,
        NO_THREAD,
        NO_MEMORY,
        /** The queue or the host throws where its contract does not let it. */
        CONTRACT_BROKEN,
        CHOOSE_WORKER,
        /** Value: what the chosen worker's thread field now holds. */
        ASSIGN,
        /** Value: the chosen worker's flag. Detail, for {@code FLAG_IS}: its new value. */
        FLAG_IS,
        FLAG_IS_NOT,
        /** As {@code FLAG_IS}, by a thread that has found the worker in the worker set. */
        CLAIM_FLAG,
        /** Value: 1 if the chosen worker has a thread. */
        HAS_THREAD,
        SET_FLAG,
        WALK_BEGINS,
        WALK_MEETS_CHOSEN,
        WALK_ENDS,
        /** Changes nothing, and is there for the trace. */
        NOTE,
        /** Value: the ordinal of the invariant that is broken by coming here. */
        BREACH,
        UNFOLLOWED
    }
}
