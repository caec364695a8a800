package org.poolproof.explorer.jdk;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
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
            startDaemon(Objects.requireNonNull(task));
        }
    }

    @Real("java/util/concurrent/ForkJoinTask.doExec()I")
    private static native int runForStatus(ForkJoinTask<?> task);

    @Real("java/util/concurrent/ForkJoinTask.doExec()V")
    private static native void run(ForkJoinTask<?> task);

    private static void startDaemon(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    /** In place of a fork or a submission to the common pool. */
    static ForkJoinTask<?> startAlone(ForkJoinTask<?> task) {
        Objects.requireNonNull(task);
        Vm.note(
                "Each task of the common pool had a thread of its own. Runs in which the pool is short of threads, or a joining thread runs the task, were searched only in part.");
        startDaemon(Jvm.release() < 22 ? () -> runForStatus(task) : () -> run(task));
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
