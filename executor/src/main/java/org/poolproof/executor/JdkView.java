package org.poolproof.executor;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One of our pools with the JDK's type. The inherited pool is never given a task, and never has a thread. */
final class JdkView extends java.util.concurrent.ThreadPoolExecutor {
    /** The JDK's policies would drop tasks behind the pool's back, uncounted and uncancelled. Ours act for them. */
    private static final Map<Class<?>, RejectedExecutionHandler> NAMESAKES = Map.of(
            CallerRunsPolicy.class, new ThreadPoolExecutor.CallerRunsPolicy(),
            DiscardPolicy.class, new ThreadPoolExecutor.DiscardPolicy(),
            DiscardOldestPolicy.class, new ThreadPoolExecutor.DiscardOldestPolicy());

    final ThreadPoolExecutor pool;

    JdkView(ThreadPoolExecutor pool) {
        super(0, 1, 0, TimeUnit.NANOSECONDS, new SynchronousQueue<>(), (ThreadFactory) Thread::new);
        this.pool = pool;
    }

    /** A handler of the JDK's type, as our pool holds it. */
    private record FromJdk(java.util.concurrent.RejectedExecutionHandler handler) implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            RejectedExecutionHandler namesake = NAMESAKES.get(handler.getClass());
            if (namesake != null) {
                namesake.rejectedExecution(task, executor);
            } else {
                handler.rejectedExecution(task, Executors.asJdkPool(executor));
            }
        }
    }

    /** A handler of our type, as the view shows it. */
    private record ToJdk(RejectedExecutionHandler handler, ThreadPoolExecutor source)
            implements java.util.concurrent.RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, java.util.concurrent.ThreadPoolExecutor executor) {
            handler.rejectedExecution(task, executor instanceof JdkView view ? view.pool : source);
        }
    }

    @Override
    public void setRejectedExecutionHandler(java.util.concurrent.RejectedExecutionHandler handler) {
        pool.setRejectedExecutionHandler(adapt(handler));
    }

    /** A handler of the JDK's type, as one of ours. */
    static RejectedExecutionHandler adapt(java.util.concurrent.RejectedExecutionHandler handler) {
        return handler instanceof ToJdk shown ? shown.handler() : new FromJdk(requireNonNull(handler, "handler"));
    }

    @Override
    public java.util.concurrent.RejectedExecutionHandler getRejectedExecutionHandler() {
        RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
        return handler instanceof FromJdk theirs ? theirs.handler() : new ToJdk(handler, pool);
    }

    /** Overrides the method that executors have from JDK 19 on. Before that, only reflection can call it. */
    @SuppressWarnings("MissingOverride") // Release 17 has nothing to override.
    public void close() throws Exception {
        if (pool instanceof AutoCloseable closeable) {
            closeable.close();
        } else {
            pool.shutdown();
        }
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return pool.submit(task);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return pool.submit(task, result);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return pool.submit(task);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return pool.invokeAll(tasks);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return pool.invokeAll(tasks, timeout, unit);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return pool.invokeAny(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return pool.invokeAny(tasks, timeout, unit);
    }

    @Override
    public void shutdown() {
        pool.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return pool.shutdownNow();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return pool.awaitTermination(timeout, unit);
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return pool.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return pool.isTerminated();
    }

    @Override
    public void setThreadFactory(ThreadFactory factory) {
        pool.setThreadFactory(factory);
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return pool.getThreadFactory();
    }

    @Override
    public void setCorePoolSize(int size) {
        pool.setCorePoolSize(size);
    }

    @Override
    public int getCorePoolSize() {
        return pool.getCorePoolSize();
    }

    @Override
    public void setMaximumPoolSize(int size) {
        pool.setMaximumPoolSize(size);
    }

    @Override
    public int getMaximumPoolSize() {
        return pool.getMaximumPoolSize();
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        pool.setKeepAliveTime(time, unit);
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return pool.getKeepAliveTime(unit);
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        pool.allowCoreThreadTimeOut(value);
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return pool.allowsCoreThreadTimeOut();
    }

    @Override
    public boolean prestartCoreThread() {
        return pool.prestartCoreThread();
    }

    @Override
    public int prestartAllCoreThreads() {
        return pool.prestartAllCoreThreads();
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return pool.getQueue();
    }

    @Override
    public boolean remove(Runnable task) {
        return pool.remove(task);
    }

    @Override
    public void purge() {
        pool.purge();
    }

    @Override
    public int getPoolSize() {
        return pool.getPoolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.getActiveCount();
    }

    @Override
    public int getLargestPoolSize() {
        return pool.getLargestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return pool.getTaskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return pool.getCompletedTaskCount();
    }

    @Override
    public String toString() {
        return pool.toString();
    }
}
