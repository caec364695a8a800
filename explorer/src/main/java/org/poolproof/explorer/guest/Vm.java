package org.poolproof.explorer.guest;

import org.jspecify.annotations.Nullable;

/** The explorer's primitives. They exist only under interpretation; a real JVM cannot link them. */
public final class Vm {
    /** The mark of a thread that counts as started, but is left out of the state. */
    public static final int NEVER_RUNS = -1;

    /** The length, and the deadline, of a wait without a limit. */
    public static final long FOR_EVER = Long.MAX_VALUE;

    private Vm() {}

    /** The running program. */
    public static native Program program();

    /**
     * A copy of the first value of this type that the program was launched with. It may be made of records, enums, lists,
     * strings, classes and primitives.
     */
    public static native <T> T given(Class<T> type);

    /** Returns each of {@code 0} to {@code ways - 1}, on a path of its own. */
    public static native int choose(int ways);

    /** Whether this step may take the {@link Liberty} of this name. It may, but in a search for a run to replay. */
    public static native boolean takes(String liberty);

    /** Inside a {@link Blocking} method: the step cannot be taken unless {@code ready}, and leaves no trace. */
    public static native void await(boolean ready);

    /** Marks this step as one that may never happen, so nothing may depend on it for progress. */
    public static native void optional();

    /** A token for the end of a wait of {@code nanos} that begins now. It may only be passed on. */
    public static native long deadline(long nanos);

    /**
     * Inside a {@link Blocking} method: the wait expires. That is optional, unless the wait had no length or
     * {@link Program#waitMustEnd}.
     */
    public static native void expire(long deadline);

    /** As {@link #expire}, but the clock reaches {@code deadline} only at a later {@link #elapse}. */
    public static native void giveUp(long deadline);

    /** As {@link #expire}, for a sleep, which waits for nobody and so is sure to end. */
    public static native void elapse(long deadline);

    /** Whether the program leaves the clock to the explorer. */
    public static native boolean hasClock();

    /** During the set-up: {@link Program#allocating} is to hear of each allocation. */
    public static native void watchAllocations();

    public static native boolean watchesAllocations();

    /** Says that the method which a model stands for allocates here, and tells {@link Program#allocating}. */
    public static native void allocates();

    /** Lets other threads run here. */
    public static native void boundary();

    /**
     * Ends the search with a violation.
     *
     * @param invariants their names, separated by commas
     * @param sentence what went wrong; each {@code %s} stands for the next subject
     */
    public static native void fail(String invariants, String sentence, @Nullable Object... subjects);

    /** Ends this path as inconclusive, because of {@code what}. */
    public static native Error unsupported(String what);

    /** Adds to the set of outcomes. */
    public static native void outcome(String outcome);

    /** Has the verdict name an assumption. A {@code %s} stands for all the items that come with this sentence. */
    public static native void note(String sentence, String... items);

    /** Describes this step in a trace; each {@code %s} stands for the next subject. */
    public static native void say(String text, @Nullable Object... subjects);

    /** Gives {@code task} the next letter in traces. The letter is no part of the state. */
    public static native void letter(Object task);

    /** The current thread's word of bookkeeping, which belongs to the program. */
    public static native int mark();

    public static native void setMark(int mark);

    /** Takes the monitor of {@code mutex}, as {@code synchronized} does. */
    public static native void lock(Object mutex);

    /** As {@link #lock}; but once the current thread is interrupted, it may return false without the lock. */
    public static native boolean lockUnlessInterrupted(Object mutex);

    public static native boolean tryLock(Object mutex);

    public static native void unlock(Object mutex);

    /** How many times the current thread holds the monitor of {@code mutex}. */
    public static native int holds(Object mutex);

    public static native boolean isLocked(Object mutex);

    /** A copy that can never be written, so that reading it is never a step. */
    public static native Object[] sealed(Object[] items);

    /** As {@link #sealed}, and its order is no part of the state: it may change between any two steps. */
    public static native Object[] unordered(Object[] items);

    /** Unless {@code enough}, the search starts again with the real class wherever this model was made. */
    public static native void require(Object model, boolean enough);

    /**
     * The real class might have parked here, and so have used up the current thread's permit. A counterexample that
     * needs this withdraws the model.
     */
    public static native void mayPark(Object model);

    /** Whether {@code equals} and {@code hashCode} are those of {@code Object}, and so run nobody's code. */
    public static native boolean hasOnlyIdentity(@Nullable Object object);

    /** Whether no access to the fields of {@code object} can race. */
    public static native boolean isStill(Object object);

    /** For a patch that is a {@link Model}: a text that has the real code of {@code patched} run once it decides anything. */
    public static native String textOfTheReal(Class<?> patched);

    /** Whether the state holds this number, which it does not for a mere statistic. */
    public static native boolean isKnown(long number);
}
