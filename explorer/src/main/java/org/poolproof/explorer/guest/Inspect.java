package org.poolproof.explorer.guest;

import org.jspecify.annotations.Nullable;

/** The primitives for code that a program knows only by name. Like {@link Vm}'s, they exist only under interpretation. */
public final class Inspect {
    private Inspect() {}

    /** Whether {@code object} has a method of this name and descriptor. */
    public static native boolean has(Object object, String signature);

    /** Calls a method of {@code object}, indivisibly. A boolean is an int here, and a void method gives 0. */
    public static native int call(Object object, String signature, int... arguments);

    /**
     * The object in a field of {@code holder}, whatever its access; null if there is none or no such field. A field that a
     * subclass may hide is written {@code owner/Class.name}.
     */
    public static native @Nullable Object object(Object holder, String field);

    /** Whether {@code holder} has an int or a long field of this name. */
    public static native boolean hasNumber(Object holder, String field);

    /** The int or the long in a field of {@code holder}. */
    public static native long number(Object holder, String field);

    /** During the set-up: {@link Program#wordChanged} is to hear of each change to this int or long field. */
    public static native void watch(Object holder, String field);

    /** During the set-up: {@link Program#entering} is to hear of each call of an instance method with this name. */
    public static native void watchCalls(String method);

    /** The instances of {@code type} that the set-up has made so far, oldest first. */
    public static native Object[] made(Class<?> type);

    /**
     * The instance of {@code type} that is the fewest references away from {@code wrapper}, or null. The search does not
     * go through executors, threads or collections.
     */
    public static native <T> @Nullable T inside(Object wrapper, Class<T> type);

    /** The class of {@code failure}, its {@code message} if it has one, and where it was made. */
    public static native String describe(Throwable failure, @Nullable String message);
}
