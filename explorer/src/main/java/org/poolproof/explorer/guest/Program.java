package org.poolproof.explorer.guest;

import org.jspecify.annotations.Nullable;

/**
 * What the explorer explores. It makes one with the constructor without parameters, and calls {@link #setUp} on the main
 * thread. The other methods are hooks, each as indivisible as a {@link Ghost} method.
 */
public abstract class Program {
    public abstract void setUp() throws Throwable;

    /**
     * Judges a state in which no thread has to move. Whatever it changes is thrown away.
     *
     * @param marks the {@link Vm#mark} of each thread that has not ended
     * @param timersPending whether some timed wait could still expire
     */
    public void atRest(int[] marks, boolean timersPending) {
        if (marks.length > 0 && !timersPending) {
            Vm.fail("terminates", "a thread waits for ever");
        }
    }

    /** Judges a state that the threads can come back to for ever, though each gets its turns. */
    public void runsForEver(int[] marks) {
        Vm.fail("terminates", "");
    }

    /** The queued tasks, head first, for traces. */
    public Object[] queued() {
        return new Object[0];
    }

    /** For traces: the watched word, the name of its state and its count; or nothing. */
    public Object[] status() {
        return new Object[0];
    }

    /** The numbers that a question is shown. They may depend on the heap alone, and no other hook may write what they read,
     * unless a {@link Ghost} or {@link Atomic} method calls it. */
    public int[] view() {
        return new int[0];
    }

    /** The current thread changed a field that was given to {@link Inspect#watch}. */
    public void wordChanged(long before, long after) {}

    /** The current thread starts {@code thread}. Returns that thread's first mark, or throws to fail the start. */
    public int threadStarting(Thread thread) {
        return 0;
    }

    /** The current thread's {@code run} has ended, and any handler has returned. */
    public void threadEnded() {}

    /** {@code failure} has left the current thread's {@code run}, and no handler has had it yet. */
    public void dying(Throwable failure) {}

    /** {@code failure} has met no handler, so a JVM would print it. */
    public void uncaught(Throwable failure) {
        Vm.fail("terminates", "a thread dies of %s", failure);
    }

    /**
     * The current thread has entered an instance method that was given to {@link Inspect#watchCalls}, other than through
     * {@code super}. What this throws, the method throws.
     *
     * @param argument its first, if that is an object
     */
    public void entering(String method, Object receiver, @Nullable Object argument) {}

    /** Such a method has returned {@code result}: a boolean as its box, and anything else but an object as null. */
    public void leaving(String method, @Nullable Object result) {}

    /**
     * The current thread is about to allocate, in the code under check or in a library call. What this throws, the
     * allocation throws. It is called only after {@link Vm#watchAllocations}.
     */
    public void allocating() {}

    /** Whether progress may depend on the expiry of the current thread's timed wait. */
    public boolean waitMustEnd() {
        return false;
    }

    /** A wait of the current thread has expired. Only a program with its own clock is sure to be told its length. */
    public void timedOut(long nanos) {}

    /** A program that overrides this has its own clock, which {@code System.nanoTime} reads in place of the explorer's. */
    public long nanoTime() {
        return System.nanoTime();
    }
}
