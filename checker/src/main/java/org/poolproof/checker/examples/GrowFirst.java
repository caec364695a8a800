package org.poolproof.checker.examples;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.Executors;

/** Pools that grow to their maximum before they queue. */
final class GrowFirst {
    private static final Logger LOG = Logger.getLogger(GrowFirst.class.getName());

    private GrowFirst() {}

    /**
     * The usual recipe, which is wrong: the queue refuses tasks while the pool can grow, and the handler forces in a task
     * for which no thread could be added. If the last worker times out just before that, the task is stranded.
     */
    public static ExecutorService forced() {
        ScalingQueue queue = new ScalingQueue();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 1, 1, TimeUnit.MINUTES, queue, (task, executor) -> {
            if (executor.isShutdown()) {
                throw new RejectedExecutionException("Task " + task + " rejected from " + executor);
            }
            LOG.fine(() -> "At the maximum, so queueing " + task);
            queue.force(task);
        });
        queue.pool = pool;
        return pool;
    }

    /** The same policy as an option of Poolproof's pool, where the protocol answers for every queued task. */
    public static ExecutorService builtIn() {
        return Executors.builder().threads(0, 1).growFirst().build();
    }

    private static final class ScalingQueue extends LinkedBlockingQueue<Runnable> {
        private static final long serialVersionUID = 1L;

        private transient volatile @Nullable ThreadPoolExecutor pool;

        @Override
        public boolean offer(Runnable task) {
            ThreadPoolExecutor owner = pool;
            boolean canGrow = owner != null && owner.getPoolSize() < owner.getMaximumPoolSize();
            return !canGrow && super.offer(task);
        }

        void force(Runnable task) {
            super.offer(task);
        }
    }
}
