package org.poolproof.explorer.jdk;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/**
 * After JDK 17, a {@code CompletableFuture} gives its tasks to the common pool, whose insides take millions of states. Here
 * each gets a thread of its own, as on JDK 17 with two processors. The verdict says so.
 */
final class ForkJoinPoolPatch {
    private ForkJoinPoolPatch() {}

    /** No constructor runs. */
    private static final class ThreadForEach extends ForkJoinPool {
        @Override
        public void execute(Runnable task) {
            Vm.note(
                    "Each asynchronous task of a CompletableFuture had a thread of its own, so the common pool never ran short.");
            startDaemon(Objects.requireNonNull(task), ForkJoinPool.class);
        }
    }

    @Real("java/util/concurrent/ForkJoinTask.doExec()I")
    private static native int runForStatus(ForkJoinTask<?> task);

    @Real("java/util/concurrent/ForkJoinTask.doExec()V")
    private static native void run(ForkJoinTask<?> task);

    @Real("java/lang/Thread.inheritableThreadLocals")
    private static native @Nullable Object inheritableLocals(Thread thread);

    /**
     * Before JDK 24 a worker inherits thread locals from whichever thread happens to make it, which only the real pool can
     * tell. So can it alone tell a worker's name.
     */
    private static void startDaemon(Runnable task, Class<?> modelled) {
        if (Jvm.release() < 24 && inheritableLocals(Thread.currentThread()) != null) {
            Jvm.needReal(modelled);
        }
        Thread thread = new Thread(null, task, Vm.textOfTheReal(modelled), 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    /** In place of a fork or a submission to the common pool. */
    static ForkJoinTask<?> startAlone(ForkJoinTask<?> task) {
        Objects.requireNonNull(task);
        Vm.note(
                "Each task of the common pool had a thread of its own. Runs in which the pool is short of threads, or a joining thread runs the task, were searched only in part.");
        startDaemon(Jvm.release() < 22 ? () -> runForStatus(task) : () -> run(task), ForkJoinTask.class);
        return task;
    }

    @Model
    public static ForkJoinPool asyncCommonPool() {
        return Jvm.allocate(ThreadForEach.class);
    }

    @Model
    public static Object scheduleDelayedTask(Object pool, Object task) {
        Jvm.needReal(ForkJoinPool.class);
        return task;
    }
}
