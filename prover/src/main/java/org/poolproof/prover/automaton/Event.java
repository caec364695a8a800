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

    Event(Kind kind, int value, int detail, String text, String where) {
        this(kind, value, detail, List.of(), text, where);
    }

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

    /** What a kind of event is about. */
    public enum Subject {
        CALL,
        WORD,
        TASK,
        WORKER
    }

    public enum Kind {
        /** Value: an {@link Entry}. Detail: whether its task is chosen. */
        BEGIN(Subject.CALL),
        /** Value: a {@link Result}. Detail: the {@link Entry}. */
        END(Subject.CALL),
        /** The activation ends, and a worker that it owns is still registered. */
        LEAVES_WORKER(Subject.CALL),
        /** Value: the change of the count. Detail: the tags of the bound or floor. */
        CTL(Subject.WORD),
        LOCK(Subject.CALL),
        UNLOCK(Subject.CALL),

        AWAIT_LATCH(Subject.CALL),
        OPEN_LATCH(Subject.CALL),
        PASS_LATCH(Subject.CALL),
        CORE_TIME_OUT_IS_ON(Subject.WORKER),
        /** By the chosen worker, without the lock; or by anyone in a pool that grows first. */
        READ_LIMITS(Subject.WORKER),
        LOWER_LIMITS(Subject.WORKER),
        /** Only in a pool that grows first, as the next two. */
        RAISE_MAXIMUM(Subject.WORKER),
        /** The count that the thread read last is at least the maximum that it read last. */
        FINDS_MAXIMUM(Subject.WORKER),
        /** Value: the flag of some worker. */
        FINDS_FLAG(Subject.WORKER),
        EMPTY(Subject.TASK),
        NOT_EMPTY(Subject.TASK),
        /** Value, for this and the next five: whether the task is chosen. */
        OFFER(Subject.TASK),
        TAKE(Subject.TASK),
        TAKE_BACK(Subject.TASK),
        GONE(Subject.TASK),
        REMOVE(Subject.TASK),
        /** Detail: whether the worker is chosen. */
        RUN(Subject.TASK),
        RUN_ENDS(Subject.TASK),
        DRAIN_BEGINS(Subject.TASK),
        DRAIN(Subject.TASK),
        /** Detail: whether the worker is chosen. */
        WAIT(Subject.TASK),
        TIME_OUT(Subject.TASK),
        WAIT_FAILS(Subject.WORKER),
        /** Detail, for this and the next: whether the worker is chosen. */
        WAIT_INTERRUPTED(Subject.WORKER),
        CLEAR_INTERRUPT(Subject.WORKER),
        INTERRUPT_CHOSEN(Subject.WORKER),
        INTERRUPT_MEMBER(Subject.WORKER),
        HOOK(Subject.CALL),
        HOOK_THROWS(Subject.CALL),
        WAKE_SUBMITTERS(Subject.CALL),
        /** Value and detail: whether the chosen task, and the chosen worker, go to the new thread. */
        START(Subject.WORKER),
        NO_THREAD(Subject.WORKER),
        NO_MEMORY(Subject.WORKER),
        /** The queue or the host throws where its contract does not let it. */
        CONTRACT_BROKEN(Subject.CALL),
        CHOOSE_WORKER(Subject.WORKER),
        /** Value: what the chosen worker's thread field now holds. */
        ASSIGN(Subject.WORKER),
        /** Value: the chosen worker's flag. Detail, for {@code FLAG_IS}: its new value. */
        FLAG_IS(Subject.WORKER),
        FLAG_IS_NOT(Subject.WORKER),
        /** As {@code FLAG_IS}, by a thread that has found the worker in the worker set. */
        CLAIM_FLAG(Subject.WORKER),
        /** Value: 1 if the chosen worker has a thread. */
        HAS_THREAD(Subject.WORKER),
        SET_FLAG(Subject.WORKER),
        WALK_BEGINS(Subject.WORKER),
        WALK_MEETS_CHOSEN(Subject.WORKER),
        WALK_ENDS(Subject.WORKER),
        /** Changes nothing, and is there for the trace. */
        NOTE(Subject.CALL),
        /** Value: the ordinal of the invariant that is broken by coming here. */
        BREACH(Subject.CALL),
        UNFOLLOWED(Subject.CALL);

        public final Subject subject;

        Kind(Subject subject) {
            this.subject = subject;
        }
    }
}
