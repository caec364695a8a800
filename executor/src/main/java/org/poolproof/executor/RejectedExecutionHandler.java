package org.poolproof.executor;

import java.util.concurrent.RejectedExecutionException;

/**
 * Decides what becomes of a task that a pool would not take. Wherever a pool takes one of these, it also takes a handler
 * of the JDK's type. This type extends that one so that a lambda is not ambiguous there, and means this one.
 */
@FunctionalInterface
public interface RejectedExecutionHandler extends java.util.concurrent.RejectedExecutionHandler {
    /**
     * Is called on the submitting thread when the pool is full, is shut down, or could get no worker. What it throws
     * reaches the submitter.
     */
    void rejectedExecution(Runnable task, ThreadPoolExecutor executor);

    /**
     * Handles a task of the pool that {@code executor} is {@linkplain Executors#asJdkPool the view} of.
     *
     * @throws RejectedExecutionException if it is a pool of the JDK's own
     */
    @Override
    default void rejectedExecution(Runnable task, java.util.concurrent.ThreadPoolExecutor executor) {
        if (!(executor instanceof JdkView view)) {
            throw new RejectedExecutionException(
                    "Task " + task + " rejected from " + executor + ", whose handler is meant for a Poolproof pool");
        }
        rejectedExecution(task, view.pool);
    }
}
