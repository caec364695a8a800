package org.poolproof.executor.support;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** What a {@code decorateTask} usually returns: a future that forwards every call. */
public class Wrapper<V> implements RunnableScheduledFuture<V> {
    private final RunnableScheduledFuture<V> task;

    public Wrapper(RunnableScheduledFuture<V> task) {
        this.task = task;
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    public boolean isPeriodic() {
        return task.isPeriodic();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return task.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return task.compareTo(other instanceof Wrapper<?> wrapper ? wrapper.task : other);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return task.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean isCancelled() {
        return task.isCancelled();
    }

    @Override
    public boolean isDone() {
        return task.isDone();
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        return task.get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return task.get(timeout, unit);
    }
}
