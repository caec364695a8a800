package org.poolproof.explorer.jdk;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The primitives that only the patches need. */
final class Jvm {
    private Jvm() {}

    /** The feature release of the JDK, such as 17. */
    static native int release();

    /** An instance with every field at its default. No constructor runs. */
    static native <T> T allocate(Class<T> type);

    /** An unknown number that depends on {@code number}. */
    static native long blur(long number);

    /** Whether the JDK is initialising itself. */
    static native boolean isBooting();

    /** Adds a thread to the state, whose mark starts as given. */
    static native void spawn(Thread thread, int mark);

    static native boolean modelsThreads();

    /** Starts the search again without the patches of {@code type} that are marked as a model, unless they are gone. */
    static native void needReal(Class<?> type);

    /** A number that grows with each use of something that changes or that was there before. Only within one indivisible call. */
    static native int effects();

    static native boolean tracksThreadStates();

    /** Starts the search again, unless each thread already keeps its state up to date. */
    static native void needThreadStates();

    /** Whether the current thread is interrupted, as of its latest action. It does not race. */
    static native boolean isInterruptedAlready();

    /** Whether this park may return for no reason. The JDK's own synchronizers would only look and park again. */
    static native boolean mayWakeForNoReason();

    /** What the JVM keeps for an object's wait set; null at first. */
    static native @Nullable Object waiters(Object holder);

    static native void setWaiters(Object holder, @Nullable Object waiters);

    /** An object that is the same for each call with {@code type}, and whose {@link #waiters} are free for its initialisation. */
    static native Object statics(Class<?> type);

    static native Class<?>[] initialisedBefore(Class<?> type);

    static native void initialise(Class<?> type);

    /** Calls the static initialiser alone. */
    static native void runInitialiser(Class<?> type);

    /** The raw value of the nth field or element, which may only be passed to {@link #setSlot}. */
    static native Object slot(Object object, int index);

    static native void setSlot(Object object, int index, Object value);

    /** Calls a method with boxed arguments, or makes an object by a constructor. Nothing is checked. */
    static native @Nullable Object invoke(Executable target, @Nullable Object receiver, @Nullable Object[] arguments);

    static native @Nullable Object get(Field field, @Nullable Object receiver);

    /** Returns null. */
    static native @Nullable Object set(Field field, @Nullable Object receiver, @Nullable Object value);

    /** Whether the code that called the running patch may use a member of {@code owner} with these modifiers. */
    static native boolean mayAccess(Class<?> owner, int modifiers);

    static native boolean isOfTheJdk(Class<?> type);

    static native boolean hasProvidersInTheJdk(Class<?> service);

    /** What {@code values()} returns for an enum. */
    static native Object[] values(Class<?> type);

    /** The content of a file on the class path; null if there is none. */
    static native byte @Nullable [] resource(String name);

    /** The names of a locale's months, or another such list. */
    static native String[] dateWords(String language, String country, String kind);

    /** The names and the values of the system properties, in turn. */
    static native String[] properties();
}
