package org.poolproof.stress.rig;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;

/** Makes pools of this JVM's {@link Subject}. */
final class Pools {
    static final Subject SUBJECT = Subject.current();

    private static final @Nullable Method USERS_FACTORY = SUBJECT.isUsers() ? findFactory(SUBJECT.label()) : null;

    private Pools() {}

    /** A user's pool has its own keep-alive time, threads and hook, and its own sizes unless its method takes them. */
    static ExecutorService make(int core, int max, int queue, long keepAliveSeconds, Threads threads, Runnable hook) {
        if (USERS_FACTORY != null) {
            return withVisibleRejections(invoke(USERS_FACTORY, core, max, queue));
        }
        if (SUBJECT.equals(Subject.JDK)) {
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

    /** Of two overloads, takes the one with sizes. */
    private static Method findFactory(String label) {
        String[] parts = label.split("#", -1);
        if (parts.length != 2) {
            throw new IllegalArgumentException("the pool must be poolproof, jdk or CLASS#METHOD, not '" + label + "'");
        }
        try {
            Class<?> owner = Class.forName(parts[0]);
            Method factory;
            try {
                factory = owner.getMethod(parts[1], int.class, int.class, int.class);
            } catch (NoSuchMethodException takesNoSizes) {
                factory = owner.getMethod(parts[1]);
            }
            factory.setAccessible(true);
            return factory;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot find " + label, e);
        }
    }

    private static ExecutorService invoke(Method factory, Object... sizes) {
        try {
            Object pool = factory.getParameterCount() == 0 ? factory.invoke(null) : factory.invoke(null, sizes);
            ExecutorService made = (ExecutorService) requireNonNull(pool, SUBJECT.label() + " returned null");
            if (made.isShutdown()) {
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
    private static ExecutorService withVisibleRejections(ExecutorService pool) {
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
