package org.poolproof.stress.rig;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;

/** Makes pools of the kind that this JVM's races run on. */
final class Pools {
    static final PoolSpec SUBJECT = PoolSpec.decode(System.getProperty(Rig.POOL_PROPERTY, PoolSpec.POOLPROOF.label()));

    /** A plain executor cannot be shut down. Past this many threads, samples share the last one. */
    private static final int MOST_THREADS = 200;

    private static volatile @Nullable Method usersFactory;
    private static volatile @Nullable Executor lastPlain;

    private Pools() {}

    /** A user's pool has its own keep-alive time, threads and hook, and its own sizes unless its method takes them. */
    static Executor make(int core, int max, int queue, long keepAliveSeconds, WatchedThreads threads, Runnable hook) {
        if (SUBJECT.isUsers()) {
            Executor last = lastPlain;
            if (last != null && Thread.activeCount() > MOST_THREADS) {
                return last;
            }
            Executor made = withVisibleRejections(Watchdog.whileMaking(() -> invoke(core, max, queue)));
            lastPlain = SUBJECT.isService() ? null : made;
            return made;
        }
        if (SUBJECT.equals(PoolSpec.JDK)) {
            BlockingQueue<Runnable> tasks = queue == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(queue);
            return new java.util.concurrent.ThreadPoolExecutor(core, max, keepAliveSeconds, SECONDS, tasks, threads) {
                @Override
                protected void terminated() {
                    hook.run();
                }
            };
        }
        BlockingQueue<Runnable> tasks = queue == 0 ? new SynchronousQueue<>() : new SegmentedQueue<>(queue);
        return new ThreadPoolExecutor(core, max, keepAliveSeconds, SECONDS, tasks, threads) {
            @Override
            protected void terminated() {
                hook.run();
            }
        };
    }

    private static Executor invoke(Object... sizes) {
        try {
            Method factory = usersFactory;
            if (factory == null) {
                factory = SUBJECT.loadFactory();
                usersFactory = factory;
            }
            Object pool = factory.getParameterCount() == 0 ? factory.invoke(null) : factory.invoke(null, sizes);
            Executor made = (Executor) requireNonNull(pool, SUBJECT.label() + " returned null");
            if (made instanceof ExecutorService service && service.isShutdown()) {
                throw new IllegalStateException(SUBJECT.label() + " must return a new, running pool each time");
            }
            return made;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(SUBJECT.label() + " failed for core, max, queue " + List.of(sizes), e);
        }
    }

    /**
     * Three of the four standard policies may drop a rejected task in silence, which from outside looks like losing it.
     * A handler of the user's own stays, since it may be what is wrong with the pool.
     */
    private static Executor withVisibleRejections(Executor pool) {
        if (pool instanceof ThreadPoolExecutor ours && isStandard(ours.getRejectedExecutionHandler())) {
            ours.setRejectedExecutionHandler(new ThreadPoolExecutor.AbortPolicy());
        }
        if (pool instanceof java.util.concurrent.ThreadPoolExecutor jdk
                && isStandard(jdk.getRejectedExecutionHandler())) {
            jdk.setRejectedExecutionHandler(new java.util.concurrent.ThreadPoolExecutor.AbortPolicy());
        }
        return pool;
    }

    private static boolean isStandard(Object handler) {
        Class<?> host = handler.getClass().getDeclaringClass();
        return host == ThreadPoolExecutor.class || host == java.util.concurrent.ThreadPoolExecutor.class;
    }
}
