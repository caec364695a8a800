package org.poolproof.executor;

/**
 * Decides what becomes of a task that a pool would not take.
 *
 * <p>Wherever a pool takes one of these, an overload takes a handler of the JDK's type. That overload ends in
 * {@code Void... none}, for which you pass nothing. It makes the compiler try ours first, so that a lambda is not ambiguous.
 */
@FunctionalInterface
public interface RejectedExecutionHandler {
    /**
     * Is called on the submitting thread when the pool is full, is shut down, or could get no worker. What it throws
     * reaches the submitter.
     */
    void rejectedExecution(Runnable task, ThreadPoolExecutor executor);
}
