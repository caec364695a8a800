package org.poolproof.executor;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The future of a task in a pool with {@link PoolBuilder#removeOnCancel}. */
final class SelfRemovingTask<V extends @Nullable Object> extends PoolTask<V> {
    private final ThreadPoolExecutor pool;

    /** Spares the search of the queue for a task that is known not to be there. */
    private volatile boolean leftQueue;

    SelfRemovingTask(ThreadPoolExecutor pool, Callable<V> callable) {
        super(callable);
        this.pool = pool;
    }

    @Override
    public void run() {
        leftQueue = true;
        super.run();
    }

    @Override
    void abandon() {
        leftQueue = true;
        super.abandon();
    }

    @Override
    protected void done() {
        if (!leftQueue && isCancelled()) {
            pool.removeQueued(this);
        }
    }
}
