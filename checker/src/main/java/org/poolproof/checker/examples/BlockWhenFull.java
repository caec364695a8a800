package org.poolproof.checker.examples;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.Executors;

/** Pools of one thread and one place in the queue, whose submitters wait for room. */
final class BlockWhenFull {
    private BlockWhenFull() {}

    /**
     * The usual recipe, which is wrong: the handler looks for a shutdown, and then blocks on {@code put}. A shutdown
     * between the two leaves the task in a pool that has no more workers.
     */
    public static ExecutorService handlerPuts() {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), (task, executor) -> {
            if (executor.isShutdown()) {
                throw new RejectedExecutionException("The pool is shut down");
            }
            try {
                executor.getQueue().put(task);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RejectedExecutionException(e);
            }
        });
    }

    /** The same policy as an option of Poolproof's pool, where a shutdown wakes and rejects the submitter. */
    public static ExecutorService builtIn() {
        return Executors.builder()
                .threads(1, 1)
                .queue(new ArrayBlockingQueue<>(1))
                .blockingSubmit(Duration.ofSeconds(30))
                .build();
    }
}
