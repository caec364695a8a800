package org.poolproof.executor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code invokeAny}. The inherited method hides each future inside a wrapper, where the pool can neither
 * fail it when a hook throws nor cancel it when it is dropped, and so its caller would wait for ever.
 */
final class FirstResult<T extends @Nullable Object> {
    private final BlockingQueue<Future<T>> ended = new LinkedBlockingQueue<>();
    private final List<Future<T>> submitted = new ArrayList<>();
    private final ThreadPoolExecutor pool;
    private final List<Callable<T>> tasks;

    FirstResult(ThreadPoolExecutor pool, Collection<? extends Callable<T>> tasks) {
        this.pool = pool;
        this.tasks = List.copyOf(tasks);
        if (this.tasks.isEmpty()) {
            throw new IllegalArgumentException("invokeAny needs at least one task");
        }
    }

    T await(long nanos) throws InterruptedException, ExecutionException, TimeoutException {
        long start = System.nanoTime();
        try {
            ExecutionException lastFailure = null;
            for (int outstanding = tasks.size(); outstanding > 0; outstanding--) {
                try {
                    return nextToEnd(start, nanos).get();
                } catch (ExecutionException e) {
                    lastFailure = e;
                } catch (CancellationException e) {
                    lastFailure = new ExecutionException(e);
                }
            }
            throw Objects.requireNonNull(lastFailure);
        } finally {
            submitted.forEach(future -> future.cancel(true));
        }
    }

    /** Submits tasks only for as long as none has ended, since an early result makes the rest needless. */
    private Future<T> nextToEnd(long start, long nanos) throws InterruptedException, TimeoutException {
        while (ended.isEmpty() && submitted.size() < tasks.size()) {
            Entry entry = new Entry(pool.newTaskFor(tasks.get(submitted.size())));
            submitted.add(entry);
            pool.execute(entry);
        }
        Future<T> next = ended.poll(Math.max(nanos, 0) - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
        if (next == null) {
            throw new TimeoutException("no task gave a result in time");
        }
        return next;
    }

    /** Runs the future that {@code newTaskFor} made, and reports its own end however that comes. */
    private final class Entry extends PoolTask<T> {
        private final RunnableFuture<T> inner;

        @SuppressWarnings("NullAway") // The result is never used: run() sets the real one.
        Entry(RunnableFuture<T> inner) {
            super(inner, null);
            this.inner = inner;
        }

        @Override
        public void run() {
            if (isDone()) {
                return;
            }
            inner.run();
            try {
                set(inner.get());
            } catch (ExecutionException e) {
                setException(Objects.requireNonNullElse(e.getCause(), e));
            } catch (CancellationException e) {
                cancel(false);
            } catch (InterruptedException e) {
                setException(e);
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            boolean cancelled = super.cancel(false);
            inner.cancel(mayInterruptIfRunning);
            if (cancelled && pool.options.removesOnCancel()) {
                pool.removeQueued(this);
            }
            return cancelled;
        }

        @Override
        protected void done() {
            ended.add(this);
        }
    }
}
