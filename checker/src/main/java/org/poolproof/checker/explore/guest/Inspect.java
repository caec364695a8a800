package org.poolproof.checker.explore.guest;

import org.jspecify.annotations.Nullable;

/** The primitives for code that a program knows only by name. Like {@link Vm}'s, they exist only under interpretation. */
public final class Inspect {
    private Inspect() {}

    /** Calls a static method, given as an internal class name and a name with its descriptor. */
    public static native @Nullable Object callStatic(String owner, String signature, int... arguments);

    /** Whether {@code object} has a method of this name and descriptor. */
    public static native boolean has(Object object, String signature);

    /** Calls a method of {@code object}, indivisibly. A boolean is an int here, and a void method gives 0. */
    public static native int call(Object object, String signature, int... arguments);

    /** The instances of {@code type} that the set-up has made so far, oldest first. */
    public static native Object[] made(Class<?> type);

    /** How many slots are reserved in all the ctl words that the set-up has made so far. */
    public static native int slotsReserved();

    /**
     * The instance of {@code type} that is the fewest references away from {@code wrapper}, or null. The search does not
     * go through executors, threads or collections.
     */
    public static native <T> @Nullable T inside(Object wrapper, Class<T> type);

    /** Whether the internal name of the class that called the running model begins with {@code prefix}. */
    public static native boolean calledBy(String prefix);
}
