package org.poolproof.explorer.jdk;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** The natives of {@code Thread}, on JDK 17 and on later ones, and a model of its bookkeeping. */
final class ThreadPatch {
    private static final AtomicInteger numbers = new AtomicInteger();
    private static final AtomicLong ids = new AtomicLong(1);

    private ThreadPatch() {}

    @Real("java/lang/Thread.group")
    private static native @Nullable ThreadGroup group(Thread thread);

    @Real("java/lang/Thread.holder")
    private static native Object holder(Thread thread);

    @Real("java/lang/Thread$FieldHolder.group")
    private static native ThreadGroup groupIn(Object holder);

    public static void start0(Thread thread) {
        Life.start(thread);
    }

    public static boolean isAlive(Thread thread) {
        int status = Life.status(thread);
        return status != Life.NEW && status != Life.TERMINATED;
    }

    public static boolean alive(Thread thread) {
        return isAlive(thread);
    }

    /** The JDK asks this only to tell a live thread from others. */
    public static Thread.State threadState(Thread thread) {
        int status = Life.status(thread);
        return status == Life.NEW
                ? Thread.State.NEW
                : status == Life.TERMINATED ? Thread.State.TERMINATED : Thread.State.RUNNABLE;
    }

    @SuppressWarnings("EnumOrdinal") // The statuses are numbered in the order of the states.
    public static Thread.State getState(Thread thread) {
        int status = Life.status(thread);
        if (status == Life.RUNNABLE && thread != Thread.currentThread()) {
            Jvm.needThreadStates();
        }
        return Thread.State.values()[status];
    }

    public static Thread[] getThreads() {
        Jvm.needReal(Thread.class);
        return Life.all();
    }

    public static void sleep(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        sleepNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    public static void sleepNanos(long nanos) throws InterruptedException {
        long deadline = Vm.deadline(nanos);
        Life.show(Life.TIMED_WAITING);
        try {
            sleepUntil(deadline);
        } finally {
            Life.show(Life.RUNNABLE);
        }
    }

    @Blocking
    private static void sleepUntil(long deadline) throws InterruptedException {
        Waits.throwIfInterrupted();
        Vm.elapse(deadline);
        Vm.say("sleeps");
    }

    public static boolean holdsLock(Object monitor) {
        return Vm.holds(monitor) > 0;
    }

    /** A number that nobody looks at then costs no state. */
    public static int nextThreadNum() {
        return numbers.getAndIncrement();
    }

    public static long nextThreadID() {
        return ids.getAndIncrement();
    }

    @Model
    public static void start(Thread thread) {
        Life.start(thread);
    }

    /** The model tells no container of a start or an end, which only those of the executors can do without. */
    @Model
    public static void start(Thread thread, Object container) {
        String kind = container.getClass().getName();
        if (!kind.equals("jdk.internal.vm.SharedThreadContainer")
                && !kind.equals("java.util.concurrent.ThreadPerTaskExecutor")
                && !kind.startsWith("jdk.internal.vm.ThreadContainers$RootContainer")) {
            Jvm.needReal(Thread.class);
        }
        Life.start(thread);
    }

    @Model
    @Atomic
    public static void interrupt(Thread thread) {
        Waits.setInterrupted(thread, true);
        Vm.say("interrupts %s", thread);
    }

    @Model
    @Atomic
    public static boolean interrupted() {
        boolean was = Waits.takeInterrupt();
        Vm.say(was ? "clears its interrupt" : "has no interrupt");
        return was;
    }

    @Model
    public static void join(Thread thread, long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        joinUntil(thread, millis == 0 ? Vm.FOR_EVER : Vm.deadline(TimeUnit.MILLISECONDS.toNanos(millis)));
    }

    static void joinNanos(Thread thread, long nanos) throws InterruptedException {
        if (nanos > 0) {
            joinUntil(thread, Vm.deadline(nanos));
        }
    }

    @Blocking
    private static void joinUntil(Thread thread, long deadline) throws InterruptedException {
        if (isAlive(thread)) {
            Waits.throwIfInterrupted();
            Vm.expire(deadline);
        } else {
            Vm.say("joins %s", thread);
        }
    }

    @Model
    public static @Nullable ThreadGroup getThreadGroup(Thread thread) {
        return threadState(thread) == Thread.State.TERMINATED
                ? null
                : Jvm.release() < 19 ? group(thread) : groupIn(holder(thread));
    }
}
