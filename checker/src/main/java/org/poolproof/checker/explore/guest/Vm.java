package org.poolproof.checker.explore.guest;

import org.jspecify.annotations.Nullable;

/** The explorer's primitives. They exist only under interpretation; a real JVM cannot link them. */
public final class Vm {
    /** The mark of a thread that counts as started, but is left out of the state. */
    public static final int NEVER_RUNS = -1;

    private Vm() {}

    /** The running program. */
    public static native Program program();

    /** A number that the program was launched with; 0 if it was not given. */
    public static native int setting(String name);

    /** A text that the program was launched with. */
    public static native String textSetting(String name);

    /** Whether the set-up made a ctl word, whose changes {@link Program#wordChanged} hears of. */
    public static native boolean hasWord();

    /** Returns each of {@code 0} to {@code ways - 1}, on a path of its own. */
    public static native int choose(int ways);

    /** Inside a {@link Blocking} method: the step cannot be taken unless {@code ready}, and leaves no trace. */
    public static native void await(boolean ready);

    /** Says that a retry loop stands for a wait: a round that changes nothing is blocked, not a livelock. */
    public static native void retrying();

    /** Marks this step as one that may never happen, so nothing may depend on it for progress. */
    public static native void optional();

    /** Marks this step as the expiry of a timed wait, which is optional, and tells {@link Program#timedOut}. */
    public static native void expire(long nanos);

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

    /** Describes this step in a trace; each {@code %s} stands for the next subject. */
    public static native void say(String text, @Nullable Object... subjects);

    /** Gives {@code task} the next letter in traces. The letter is no part of the state. */
    public static native void letter(Object task);

    /** The current thread's word of bookkeeping, which belongs to the program. */
    public static native int mark();

    public static native void setMark(int mark);

    public static native Object currentThread();

    /** Adds a thread to the state, whose {@link #mark} starts as given. */
    public static native void spawn(Object thread, int mark);

    /** Takes the monitor of {@code mutex}, as {@code synchronized} does. */
    public static native void lock(Object mutex);

    public static native boolean tryLock(Object mutex);

    public static native void unlock(Object mutex);

    /** How many times the current thread holds the monitor of {@code mutex}. */
    public static native int holds(Object mutex);

    public static native boolean isLocked(Object mutex);

    /** A copy that can never be written, so that reading it is never a step. */
    public static native Object[] sealed(Object[] items);

    /** As {@link #sealed}, and its order is no part of the state: it may change between any two steps. */
    public static native Object[] unordered(Object[] items);

    /** A string whose content the explorer does not know. Looking into it is inconclusive. */
    public static native String text();

    /** A number that may be stored and computed with. Deciding anything by it is inconclusive. */
    public static native long unknown(String what);

    /** A new instance of the class called {@code className}, made by its constructor without parameters. */
    public static native Object instantiate(String className);
}
