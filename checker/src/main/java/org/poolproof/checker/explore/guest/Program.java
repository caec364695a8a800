package org.poolproof.checker.explore.guest;

import org.jspecify.annotations.Nullable;

/**
 * What the explorer explores. It makes one with the constructor without parameters and calls {@link #setUp}, alone.
 * The threads started by then run in every interleaving. The other methods are hooks, each as indivisible as a
 * {@link Ghost} method.
 */
public abstract class Program {
    public abstract void setUp() throws Exception;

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

    /** What a state at rest adds to the set of outcomes, as boxes and constant strings; null for nothing. */
    public Object @Nullable [] outcome() {
        return null;
    }

    /** The queued tasks, head first, for traces. */
    public Object[] queued() {
        return new Object[0];
    }

    /** The numbers that a user's conjecture is shown. They may depend on the heap alone. */
    public int[] view() {
        return new int[0];
    }

    /** The current thread changed a ctl word: a field that was given the word of a new pool during the set-up. */
    public void wordChanged(int before, int after) {}

    /** The current thread starts {@code thread}. Returns that thread's first mark, or throws to fail the start. */
    public int threadStarting(Thread thread) {
        return 0;
    }

    /** The current thread's {@code run} has ended, and any handler has returned. */
    public void threadEnded() {}

    /** {@code failure} reached the current thread's default uncaught-exception handler. */
    public void uncaught(Throwable failure) {
        Vm.fail("terminates", "a thread dies of %s", failure);
    }

    /**
     * The current thread has entered an instance method that is named in the setting {@code watched}, other than through
     * {@code super}. What this throws, the method throws.
     *
     * @param argument its first, if that is an object
     */
    public void entering(String method, Object receiver, @Nullable Object argument) {}

    /** Whether progress may depend on the expiry of the current thread's timed wait. */
    public boolean waitMustEnd() {
        return false;
    }

    /** A wait of the current thread for {@code nanos} has expired. */
    public void timedOut(long nanos) {}

    /** What {@code System.nanoTime} returns. */
    public long nanoTime() {
        return Vm.unknown("the clock");
    }
}
