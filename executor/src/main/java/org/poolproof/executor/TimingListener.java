package org.poolproof.executor;

/** Hears how long each task waited, and how long it ran. See {@link PoolBuilder#timingListener}. */
@FunctionalInterface
public interface TimingListener {
    /**
     * Is called on the worker after each run, whether or not the task failed.
     *
     * @param task the task as the hooks see it
     * @param waitNanos from its submission, or in a scheduled pool from when it fell due, until a worker began on it
     * @param runNanos from then until {@code afterExecute} had returned
     */
    void taskEnded(Runnable task, long waitNanos, long runNanos);
}
