package org.poolproof.explorer.jdk;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import org.poolproof.explorer.guest.Model;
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
            Thread thread = new Thread(Objects.requireNonNull(task));
            thread.setDaemon(true);
            thread.start();
        }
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
