package org.poolproof.executor;

/** Decides what becomes of a task that a pool would not take. */
@FunctionalInterface
public interface RejectedExecutionHandler {
    /**
     * Is called on the submitting thread when the pool is full, is shut down, or could get no worker. What it throws
     * reaches the submitter.
     */
    void rejectedExecution(Runnable task, ThreadPoolExecutor executor);
}
