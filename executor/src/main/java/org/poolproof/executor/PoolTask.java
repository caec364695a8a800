package org.poolproof.executor;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The future of a submitted task, which the pool can fail without running it. */
class PoolTask<V extends @Nullable Object> extends FutureTask<V> {
    private static final ClassValue<Boolean> IS_FUTURE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Future.class.isAssignableFrom(type);
        }
    };

    private static final VarHandle COUNTED;

    static {
        try {
            COUNTED = MethodHandles.lookup().findVarHandle(PoolTask.class, "counted", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @SuppressWarnings("UnusedVariable") // Used through COUNTED.
    private volatile boolean counted;

    PoolTask(Callable<V> callable) {
        super(callable);
    }

    PoolTask(Runnable runnable, V result) {
        super(runnable, result);
    }

    /** Ends the future of a task that an exception kept from running. Another's future can only be cancelled. */
    static void fail(Runnable task, Throwable failure) {
        if (task instanceof PoolTask<?> own) {
            own.fail(failure);
        } else {
            cancel(task);
        }
    }

    void fail(Throwable failure) {
        setException(failure);
    }

    /** Cancels a task if it is a future. */
    static void cancel(Runnable task) {
        if (task instanceof PoolTask<?> own) {
            own.abandon();
        } else if (task instanceof Future<?> future) {
            future.cancel(false);
        }
    }

    /** Cancels this future because the pool will not run it. */
    void abandon() {
        cancel(false);
    }

    /** For the hot path: on JDK 17 an {@code instanceof} that fails for an interface costs as much as a tiny task. */
    static boolean isFuture(Runnable task) {
        return task instanceof FutureTask<?> || IS_FUTURE.get(task.getClass());
    }

    static boolean isCancelled(Runnable task) {
        return task instanceof Future<?> future && future.isCancelled();
    }

    /** True once: a purge and a worker may both meet a cancelled task, and only one of them may count it. */
    final boolean claimCount() {
        return COUNTED.compareAndSet(this, false, true);
    }
}
