package org.poolproof.benchmarks.workload;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;
import org.jctools.queues.MpmcUnboundedXaddArrayQueue;
import org.poolproof.executor.Executors;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;

/** The pools that are compared. */
public enum Contender {
    POOLPROOF,
    POOLPROOF_BOUNDED,
    POOLPROOF_LINKED,
    POOLPROOF_CACHED,
    JDK,
    JDK_ARRAY,
    JDK_CACHED,
    FORK_JOIN,
    JBOSS,
    JETTY,
    JCTOOLS;

    /** Room for the bursts of five producers at once. */
    private static final int BOUND = 1 << 19;

    Pool start(int workers) throws Exception {
        return switch (this) {
            case POOLPROOF -> Pool.of(Executors.newFixedThreadPool(workers));
            case POOLPROOF_BOUNDED ->
                Pool.of(Executors.builder()
                        .threads(workers, workers)
                        .queueCapacity(BOUND)
                        .build());
            case POOLPROOF_LINKED ->
                Pool.of(new ThreadPoolExecutor(workers, workers, 0, SECONDS, new LinkedBlockingQueue<>()));
            case POOLPROOF_CACHED -> Pool.of(Executors.newCachedThreadPool());
            case JDK -> Pool.of(java.util.concurrent.Executors.newFixedThreadPool(workers));
            case JDK_ARRAY ->
                Pool.of(new java.util.concurrent.ThreadPoolExecutor(
                        workers, workers, 0, SECONDS, new ArrayBlockingQueue<>(BOUND)));
            case JDK_CACHED -> Pool.of(java.util.concurrent.Executors.newCachedThreadPool());
            case FORK_JOIN ->
                Pool.of(new ForkJoinPool(workers, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true));
            case JBOSS ->
                Pool.of(new EnhancedQueueExecutor.Builder()
                        .setCorePoolSize(workers)
                        .setMaximumPoolSize(workers)
                        .build());
            case JETTY -> jetty(workers);
            case JCTOOLS -> bareQueue(workers);
        };
    }

    /** A scheduled pool that removes a task from its queue when it is cancelled. */
    ScheduledExecutorService startScheduled(int workers) {
        return switch (this) {
            case POOLPROOF -> {
                var pool = new ScheduledThreadPoolExecutor(workers);
                pool.setRemoveOnCancelPolicy(true);
                yield pool;
            }
            case JDK -> {
                var pool = new java.util.concurrent.ScheduledThreadPoolExecutor(workers);
                pool.setRemoveOnCancelPolicy(true);
                yield pool;
            }
            default -> throw new UnsupportedOperationException(this + " has no scheduled pool");
        };
    }

    private static Pool jetty(int workers) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(workers, workers);
        pool.setReservedThreads(0);
        pool.start();
        return new Pool(pool, pool::stop);
    }

    /** Not a pool: threads that poll a queue and never sleep, with no lifecycle, hooks or counts. */
    @SuppressWarnings("ThreadPriorityCheck") // There may be more of these threads than processors.
    private static Pool bareQueue(int workers) {
        Queue<Runnable> queue = new MpmcUnboundedXaddArrayQueue<>(1024);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < workers; i++) {
            threads.add(new Thread(() -> {
                while (!Thread.interrupted()) {
                    Runnable task = queue.poll();
                    if (task == null) {
                        Thread.yield();
                    } else {
                        task.run();
                    }
                }
            }));
        }
        threads.forEach(Thread::start);
        return new Pool(queue::add, () -> threads.forEach(Thread::interrupt));
    }
}
