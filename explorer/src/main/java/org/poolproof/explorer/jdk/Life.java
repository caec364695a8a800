package org.poolproof.explorer.jdk;

import java.lang.reflect.AccessibleObject;
import java.util.Arrays;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Items;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** The life of each thread, the first included. */
final class Life {
    static final int NEW = 0;
    static final int RUNNABLE = 1;
    static final int BLOCKED = 2;
    static final int WAITING = 3;
    static final int TIMED_WAITING = 4;
    static final int TERMINATED = 5;

    /** The live threads. The model of threads keeps only the first here. */
    private static Object[] live = Items.none();

    private Life() {}

    @Real("java/lang/Thread.$status")
    private static native int shown(Thread thread);

    /** Apart from the status, so that it stays out of the state while nobody asks. */
    @Real("java/lang/Thread.$ended")
    private static native boolean hasEnded(Thread thread);

    @Real("java/lang/Thread.$ended")
    private static native void setEnded(Thread thread, boolean ended);

    static boolean isNew(Thread thread) {
        return shown(thread) == NEW;
    }

    static int status(Thread thread) {
        if (thread == Thread.currentThread()) {
            return RUNNABLE;
        }
        int shown = shown(thread);
        return shown != NEW && hasEnded(thread) ? TERMINATED : shown;
    }

    @Real("java/lang/Thread.$status")
    static native void setStatus(Thread thread, int status);

    /** On JDK 17, what {@code start} looks at. */
    @Real("java/lang/Thread.threadStatus")
    private static native void setOwnStatus(Thread thread, int status);

    @Real("java/lang/Thread.priority")
    private static native void setPriority(Thread thread, int priority);

    @Real("java/lang/Thread.<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)V")
    private static native void construct(Thread thread, ThreadGroup group, String name);

    @Real("java/lang/ThreadGroup.<init>()V")
    private static native void construct(ThreadGroup root);

    @Real("java/lang/ThreadGroup.add(Ljava/lang/Thread;)V")
    private static native void add(ThreadGroup group, Thread thread);

    @Real("java/lang/Thread.exit()V")
    private static native void exit(Thread thread);

    @Real("java/lang/System.setJavaLangAccess()V")
    private static native void shareSecrets();

    /** The group above all others, which gets the exceptions that nothing handles. */
    private static final class Root extends ThreadGroup {
        Root() {
            super("system");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
            if (handler != null) {
                handler.uncaughtException(thread, failure);
            } else {
                reportUncaught(failure);
            }
        }
    }

    /** Makes the main thread, whose object is still empty, as a JVM does. */
    static void boot() {
        shareSecrets();
        // The JDK's reflection relies on this one being the first of its classes.
        Jvm.initialise(AccessibleObject.class);
        Thread main = Thread.currentThread();
        ThreadGroup root = Jvm.allocate(Root.class);
        construct(root);
        ThreadGroup group = new ThreadGroup(root, "main");
        boolean groupsListThreads = Jvm.release() < 19;
        if (groupsListThreads) {
            setPriority(main, Thread.NORM_PRIORITY);
        }
        construct(main, group, "main");
        if (groupsListThreads) {
            add(group, main);
        }
        main.setContextClassLoader(ClassLoaderPatch.getSystemClassLoader());
        setStatus(main, RUNNABLE);
        live = Items.with(live, main);
    }

    static void main() throws Throwable {
        Vm.program().setUp();
        end(Thread.currentThread());
    }

    @SuppressWarnings("DoNotCall") // This is the thread's own start.
    static void live(Thread thread) {
        try {
            thread.run();
        } catch (Throwable failure) {
            reportDying(failure);
            try {
                thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
            } catch (Throwable ofTheHandler) {
                // The JVM ignores it too.
            }
        }
        end(thread);
        reportEnd();
    }

    @Atomic
    static void start(Thread thread) {
        if (!isNew(thread)) {
            throw new IllegalThreadStateException();
        }
        // The threads that the JDK starts for itself serve the collector, which never runs.
        int mark = Jvm.isBooting() ? Vm.NEVER_RUNS : reportStart(thread);
        setStatus(thread, RUNNABLE);
        if (mark != Vm.NEVER_RUNS) {
            if (!Jvm.modelsThreads()) {
                live = Items.with(live, thread);
                if (Jvm.release() < 19) {
                    setOwnStatus(thread, RUNNABLE);
                }
            }
            Jvm.spawn(thread, mark);
            Vm.say("starts %s", thread);
        }
    }

    private static void end(Thread thread) {
        if (Jvm.modelsThreads()) {
            setEnded(thread, true);
            return;
        }
        exit(thread);
        synchronized (thread) {
            leave(thread);
            thread.notifyAll();
        }
    }

    @Atomic
    private static void leave(Thread thread) {
        live = Items.without(live, Items.indexOf(live, thread));
        setEnded(thread, true);
    }

    @Atomic
    static Thread[] all() {
        return Arrays.copyOf(live, live.length, Thread[].class);
    }

    /** Shows what the current thread is doing, if any thread asks. */
    static void show(int status) {
        if (Jvm.tracksThreadStates()) {
            setStatus(Thread.currentThread(), status);
        }
    }

    /** For the interpreter, before a monitor. Returns whether that is news. */
    static boolean showBlocked(boolean blocked) {
        boolean news = blocked != (shown(Thread.currentThread()) == BLOCKED);
        if (news) {
            show(blocked ? BLOCKED : RUNNABLE);
        }
        return news;
    }

    @Ghost
    private static int reportStart(Thread thread) {
        return Vm.program().threadStarting(thread);
    }

    @Ghost
    private static void reportDying(Throwable failure) {
        Vm.program().dying(failure);
    }

    @Ghost
    private static void reportUncaught(Throwable failure) {
        Vm.program().uncaught(failure);
    }

    @Ghost
    private static void reportEnd() {
        Vm.program().threadEnded();
    }
}
