package org.poolproof.executor;

import org.poolproof.core.RunState;
import org.poolproof.core.protocol.Limits;
import org.poolproof.core.protocol.Protocol;
import org.poolproof.core.protocol.WorkerSet;

/**
 * The figures of a pool, read without stopping it. Whenever the pool is at rest, each task ever submitted is in exactly
 * one of {@link #queued}, {@link #active}, {@link #completed}, {@link #failed}, {@link #cancelled}, {@link #rejected}
 * and {@link #removed}. While tasks are moving, one may be missed or counted twice. Each run of a periodic task counts
 * as a task. What callers do directly to the queue is not counted.
 */
public final class PoolSnapshot {
    private final RunState state;
    private final Limits limits;
    private final int poolSize;
    private final int largestPoolSize;
    private final int queued;
    private final int active;
    private final long completed;
    private final long failed;
    private final long cancelled;
    private final long rejected;
    private final long removed;

    PoolSnapshot(Protocol protocol, int queued, TaskCounters counters) {
        WorkerSet workers = protocol.workers();
        this.queued = queued;
        state = RunState.of(protocol.word());
        limits = protocol.limits();
        poolSize = workers.size();
        largestPoolSize = workers.largest();
        active = workers.busy();
        long ended = workers.completed();
        failed = counters.failed.get();
        // A failure is counted just before its task counts as ended.
        completed = Math.max(0, ended - failed - counters.skipped.get());
        cancelled = counters.cancelled.get();
        rejected = counters.rejected.get();
        removed = counters.removed.get();
    }

    /** The run state. */
    public RunState state() {
        return state;
    }

    /** The core size. It and the maximum come from the same change. */
    public int corePoolSize() {
        return limits.core();
    }

    /** The maximum size. */
    public int maximumPoolSize() {
        return limits.max();
    }

    /** The workers that the pool has. */
    public int poolSize() {
        return poolSize;
    }

    /** The most workers that it ever had at once. */
    public int largestPoolSize() {
        return largestPoolSize;
    }

    /** Tasks in the queue, cancelled ones among them. */
    public int queued() {
        return queued;
    }

    /** Tasks that a worker holds, started or about to start. */
    public int active() {
        return active;
    }

    /** Tasks that ran to their end without an exception. */
    public long completed() {
        return completed;
    }

    /** Tasks that threw, whether or not a future caught the exception, and those that a hook kept from running. */
    public long failed() {
        return failed;
    }

    /** Cancelled futures that have left the queue and their worker. */
    public long cancelled() {
        return cancelled;
    }

    /** Tasks that went to the rejection handler, or whose submission threw. */
    public long rejected() {
        return rejected;
    }

    /** Tasks that {@code remove} or {@code shutdownNow} took out of the queue, other than cancelled ones. */
    public long removed() {
        return removed;
    }

    @Override
    public String toString() {
        return state + ", pool size = " + poolSize + " (core " + limits.core() + ", maximum " + limits.max()
                + ", largest " + largestPoolSize + "), queued = " + queued + ", active = " + active + ", completed = "
                + completed + ", failed = " + failed + ", cancelled = " + cancelled + ", rejected = " + rejected
                + ", removed = " + removed;
    }
}
