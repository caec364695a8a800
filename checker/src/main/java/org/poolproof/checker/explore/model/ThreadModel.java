package org.poolproof.checker.explore.model;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Ghost;
import org.poolproof.checker.explore.guest.Vm;

/** {@code Thread}. Names, groups, priorities and the daemon flag are accepted and forgotten. */
class ThreadModel implements Runnable {
    private static volatile Thread.@Nullable UncaughtExceptionHandler defaultHandler;

    private final @Nullable Runnable target;
    private volatile Thread.@Nullable UncaughtExceptionHandler handler;
    private volatile boolean started;
    private volatile boolean ended;
    volatile boolean interrupted;

    /** The permit of {@code LockSupport}. */
    boolean permit;

    /** The keys and values of its thread locals, in turn. */
    Object @Nullable [] locals;

    public ThreadModel() {
        target = null;
    }

    public ThreadModel(@Nullable Runnable target) {
        this.target = target;
    }

    public ThreadModel(String name) {
        this();
    }

    public ThreadModel(@Nullable Runnable target, String name) {
        this(target);
    }

    public ThreadModel(ThreadGroup group, @Nullable Runnable target) {
        this(target);
    }

    public ThreadModel(ThreadGroup group, @Nullable Runnable target, String name) {
        this(target);
    }

    public ThreadModel(ThreadGroup group, @Nullable Runnable target, String name, long stackSize) {
        this(target);
    }

    public ThreadModel(ThreadGroup group, @Nullable Runnable target, String name, long stackSize, boolean inherits) {
        this(target);
    }

    /** Stands in for {@code Executors.defaultThreadFactory}. */
    static ThreadFactory defaultFactory() {
        return Thread::new;
    }

    /** The whole life of a started thread. */
    static void live(ThreadModel thread) {
        try {
            thread.run();
        } catch (Throwable failure) {
            try {
                thread.getUncaughtExceptionHandler().uncaughtException(thread.asThread(), failure);
            } catch (Throwable ofTheHandler) {
                // The JVM ignores it too.
            }
        }
        thread.ended = true;
        reportEnd();
    }

    @Ghost
    private static void reportEnd() {
        Vm.program().threadEnded();
    }

    @Ghost
    private static void reportUncaught(Thread thread, Throwable failure) {
        Vm.program().uncaught(failure);
    }

    @Ghost
    private int reportStart() {
        return Vm.program().threadStarting(asThread());
    }

    private Thread asThread() {
        return (Thread) (Object) this;
    }

    public static ThreadModel currentThread() {
        return (ThreadModel) Vm.currentThread();
    }

    @Override
    public void run() {
        if (target != null) {
            target.run();
        }
    }

    public void start() {
        launch();
    }

    @Atomic
    final void launch() {
        if (started) {
            throw new IllegalThreadStateException();
        }
        int mark = reportStart();
        started = true;
        Vm.spawn(this, mark);
        Vm.say("starts %s", this);
    }

    @Atomic
    public void interrupt() {
        interrupted = true;
        Vm.say("interrupts %s", this);
    }

    @Atomic
    public static boolean interrupted() {
        boolean was = currentThread().takeInterrupt();
        Vm.say(was ? "clears its interrupt" : "has no interrupt");
        return was;
    }

    /** For use inside the indivisible methods of other models. */
    final boolean takeInterrupt() {
        if (!interrupted) {
            return false;
        }
        interrupted = false;
        return true;
    }

    /** For use inside the indivisible methods of other models. */
    static void throwIfInterrupted() throws InterruptedException {
        if (currentThread().takeInterrupt()) {
            Vm.say("is interrupted");
            throw new InterruptedException();
        }
    }

    /**
     * For a method that may have waited. If what it waits for has come and an interrupt too, either may win, as it may
     * in a real queue or lock.
     */
    static void throwIfInterruptWins(boolean ready) throws InterruptedException {
        if (currentThread().interrupted && (!ready || Vm.choose(2) == 0)) {
            throwIfInterrupted();
        }
    }

    /** Lets a wait of {@code nanos} run out. One of no length ends at once, and certainly. */
    static void waitInVain(long nanos) {
        if (nanos > 0) {
            Vm.expire(nanos);
            Vm.say("its wait times out");
        }
    }

    public boolean isInterrupted() {
        return interrupted;
    }

    public final boolean isAlive() {
        return started && !ended;
    }

    /** A live thread is always called RUNNABLE. */
    public Thread.State getState() {
        return !started ? Thread.State.NEW : ended ? Thread.State.TERMINATED : Thread.State.RUNNABLE;
    }

    @Blocking
    public final void join() throws InterruptedException {
        if (isAlive()) {
            throwIfInterrupted();
        }
        Vm.await(!isAlive());
    }

    @Blocking
    public final void join(long millis) throws InterruptedException {
        if (millis == 0) {
            join();
        } else if (isAlive()) {
            throwIfInterrupted();
            waitInVain(TimeUnit.MILLISECONDS.toNanos(millis));
        }
    }

    /** A sleep waits for nobody, so it is sure to end. */
    @Atomic
    public static void sleep(long millis) throws InterruptedException {
        throwIfInterrupted();
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    @SuppressWarnings("NamedLikeContextualKeyword") // The real method has this name.
    public static void yield() {}

    public static void onSpinWait() {}

    public static boolean holdsLock(Object monitor) {
        return Vm.holds(monitor) > 0;
    }

    public Thread.UncaughtExceptionHandler getUncaughtExceptionHandler() {
        Thread.UncaughtExceptionHandler own = handler;
        Thread.UncaughtExceptionHandler chosen = own != null ? own : defaultHandler;
        return chosen != null ? chosen : ThreadModel::reportUncaught;
    }

    public void setUncaughtExceptionHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
        this.handler = handler;
    }

    public static void setDefaultUncaughtExceptionHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
        defaultHandler = handler;
    }

    public final String getName() {
        return Vm.text();
    }

    public final void setName(String name) {}

    public final void setDaemon(boolean daemon) {}

    public final void setPriority(int priority) {}

    public void setContextClassLoader(@Nullable ClassLoader loader) {}

    public native ClassLoader getContextClassLoader();

    public final native ThreadGroup getThreadGroup();

    public final boolean isDaemon() {
        return false;
    }

    public final int getPriority() {
        return Thread.NORM_PRIORITY;
    }

    public StackTraceElement[] getStackTrace() {
        return new StackTraceElement[0];
    }

    public long getId() {
        return Vm.unknown("a thread's id");
    }

    public final long threadId() {
        return getId();
    }
}
