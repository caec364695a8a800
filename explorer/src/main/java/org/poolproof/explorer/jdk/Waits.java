package org.poolproof.explorer.jdk;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Items;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** Interrupts, time-outs and wait sets, for the patches and the models. */
public final class Waits {
    /** How a wait in a wait set ended. */
    public enum Wake {
        SIGNALLED,
        TIMED_OUT
    }

    private Waits() {}

    @Real("java/lang/Thread.interrupted")
    static native boolean isInterrupted(Thread thread);

    @Real("java/lang/Thread.interrupted")
    static native void setInterrupted(Thread thread, boolean interrupted);

    static boolean takeInterrupt() {
        Thread self = Thread.currentThread();
        if (!isInterrupted(self)) {
            return false;
        }
        setInterrupted(self, false);
        return true;
    }

    @Atomic
    public static void throwIfInterrupted() throws InterruptedException {
        if (takeInterrupt()) {
            Vm.say("is interrupted");
            throw new InterruptedException();
        }
    }

    /** For the beginning of a method that looks for an interrupt before anything else. */
    public static void throwIfInterruptedAlready() throws InterruptedException {
        if (Jvm.isInterruptedAlready()) {
            throwIfInterrupted();
        }
    }

    /** Inside a blocking method. If what it waits for has come, and since it began an interrupt too, either may win. */
    public static void throwIfInterruptWins(boolean ready) throws InterruptedException {
        if (isInterrupted(Thread.currentThread()) && (!ready || Vm.choose(2) == 0)) {
            throwIfInterrupted();
        }
    }

    /** Inside a synchronizer's blocking method: unless it is {@code ready}, an interrupt or the deadline ends it. */
    public static void awaitOrGiveUp(Object model, boolean ready, long deadline) throws InterruptedException {
        Vm.mayPark(model);
        throwIfInterruptWins(ready);
        if (!ready) {
            Vm.allocates();
            Vm.giveUp(deadline);
        }
    }

    /**
     * The result of a timed wait in a synchronizer of the JDK's, which looks at the clock only after its last try. So it can
     * fail though what it waits for came in time.
     */
    public static boolean result(boolean succeeded, long deadline) {
        if (!succeeded && !Vm.isKnown(deadline)) {
            runOut(deadline);
        }
        return succeeded;
    }

    @Blocking
    private static void runOut(long deadline) {
        Vm.elapse(deadline);
    }

    /** Waits in the wait set of {@code holder}, without the monitor of {@code mutex}. It may wake for no reason. */
    public static Wake await(Object holder, Object mutex, long deadline, boolean timed, boolean interruptible)
            throws InterruptedException {
        if (Jvm.tracksThreadStates() && holder == mutex) {
            // The JVM shows a monitor's wait before it finds that the wait must throw.
            Life.show(timed ? Life.TIMED_WAITING : Life.WAITING);
            Life.show(Life.RUNNABLE);
        }
        join(holder, mutex, interruptible);
        Life.show(timed ? Life.TIMED_WAITING : Life.WAITING);
        int holds = Vm.holds(mutex);
        for (int i = 0; i < holds; i++) {
            Vm.unlock(mutex);
        }
        Wake wake = sleep(holder, holder != mutex, deadline, interruptible);
        Life.show(Life.BLOCKED);
        for (int i = 0; i < holds; i++) {
            Vm.lock(mutex);
        }
        if (wake == null) {
            throw new InterruptedException();
        }
        return wake;
    }

    @Atomic
    private static void join(Object holder, Object mutex, boolean interruptible) throws InterruptedException {
        // A monitor looks at its owner first, and a condition at the interrupt.
        if (interruptible && (holder != mutex || Vm.holds(mutex) > 0)) {
            throwIfInterrupted();
        }
        requireLock(mutex);
        Jvm.setWaiters(holder, Items.with(waitersOf(holder), Thread.currentThread()));
        Vm.say("begins to wait");
    }

    /** Null if it was interrupted. */
    @Blocking
    private static @Nullable Wake sleep(Object holder, boolean isOfACondition, long deadline, boolean interruptible) {
        int index = Items.indexOf(waitersOf(holder), Thread.currentThread());
        if (index < 0) {
            Vm.say("wakes");
            return Wake.SIGNALLED;
        }
        remove(holder, index);
        if (interruptible && takeInterrupt()) {
            Vm.say("is interrupted");
            return null;
        }
        if (Vm.choose(2) == 1) {
            Vm.expire(deadline);
            return Wake.TIMED_OUT;
        }
        Vm.await(Vm.takes(isOfACondition ? "WAKE_UP_OF_A_CONDITION" : "WAKE_UP"));
        Vm.optional();
        Vm.say("wakes for no reason");
        return Wake.SIGNALLED;
    }

    /** Wakes the longest waiter; or with {@code any}, whichever. */
    @Atomic
    public static void signal(Object holder, Object mutex, boolean any) {
        requireLock(mutex);
        Object[] waiters = waitersOf(holder);
        if (waiters.length == 0) {
            Vm.say("signals, but nobody waits");
        } else {
            int chosen = any ? Vm.choose(waiters.length) : 0;
            wake(holder, chosen > 0 && Vm.takes("CHOICE_OF_WAITER") ? chosen : 0);
        }
    }

    @Atomic
    public static void signalAll(Object holder, Object mutex) {
        requireLock(mutex);
        Vm.say(waitersOf(holder).length == 0 ? "signals, but nobody waits" : "signals all waiters");
        while (waitersOf(holder).length > 0) {
            wake(holder, 0);
        }
    }

    @Atomic
    public static boolean hasWaiters(Object holder) {
        return waitersOf(holder).length > 0;
    }

    private static void wake(Object holder, int index) {
        Thread waiter = (Thread) waitersOf(holder)[index];
        remove(holder, index);
        Vm.say("wakes %s", waiter);
        if (Jvm.tracksThreadStates()) {
            Life.setStatus(waiter, Life.BLOCKED);
        }
    }

    private static Object[] waitersOf(Object holder) {
        Object waiters = Jvm.waiters(holder);
        return waiters == null ? Items.none() : (Object[]) waiters;
    }

    private static void remove(Object holder, int index) {
        Object[] rest = Items.without(waitersOf(holder), index);
        Jvm.setWaiters(holder, rest.length == 0 ? null : rest);
    }

    private static void requireLock(Object mutex) {
        if (Vm.holds(mutex) == 0) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
    }
}
