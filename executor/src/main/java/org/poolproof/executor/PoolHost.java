package org.poolproof.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.Ctl;
import org.poolproof.core.protocol.Host;
import org.poolproof.executor.queue.SegmentedQueue;

/** Does for the protocol what needs a pool: makes threads, waits at the queue, and runs tasks with their hooks. */
class PoolHost implements Host {
    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final TaskCounters counters;
    private final @Nullable WaitingRoom room;
    private final @Nullable BiConsumer<? super Runnable, ? super Throwable> failureListener;
    private final @Nullable TimingListener timingListener;

    /** What a drain had taken when it threw, for the next to hand back. Guarded by the pool's lock. */
    private @Nullable ArrayList<Runnable> drained;

    PoolHost(
            ThreadPoolExecutor pool,
            BlockingQueue<Runnable> queue,
            TaskCounters counters,
            @Nullable WaitingRoom room,
            Options options) {
        this.pool = pool;
        this.queue = queue;
        this.counters = counters;
        this.room = room;
        failureListener = options.failureListener();
        timingListener = options.timingListener();
    }

    @Override
    public @Nullable Thread newThread(Runnable body) {
        return pool.getThreadFactory().newThread(body);
    }

    @Override
    public Runnable take() throws InterruptedException {
        beforeWait();
        Runnable task = queue.take();
        afterWait();
        return task;
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        beforeWait();
        Runnable task = queue.poll(keepAliveNanos, TimeUnit.NANOSECONDS);
        afterWait();
        return task;
    }

    @Override
    public boolean takesWithoutWaiting() {
        return queue instanceof SegmentedQueue<?>;
    }

    @Override
    public @Nullable Runnable takeReady() {
        Runnable task = queue.poll();
        afterWait();
        return task;
    }

    private void beforeWait() {
        if (room != null) {
            room.workerWillWait();
        }
    }

    private void afterWait() {
        if (room != null) {
            room.workerTookTask();
        }
    }

    @Override
    public void run(Runnable queued) {
        Runnable task = DecoratedTask.originalOf(queued);
        run(task, queued, task);
    }

    /** Runs {@code body} between the hooks, which see {@code task}. If {@code future} is one, it has the outcome. */
    final void run(Runnable task, Runnable body, Runnable future) {
        TimingListener listener = timingListener;
        if (listener == null) {
            runWithHooks(task, body, future);
            return;
        }
        long start = System.nanoTime();
        long waited = Math.max(0, waitOf(body, future, start));
        try {
            runWithHooks(task, body, future);
        } finally {
            listener.taskEnded(task, waited, System.nanoTime() - start);
        }
    }

    /** 0 for a task that was put straight into the queue. */
    long waitOf(Runnable body, Runnable future, long now) {
        return body instanceof DecoratedTask task ? now - task.readyAt : 0;
    }

    private void runWithHooks(Runnable task, Runnable body, Runnable future) {
        try {
            pool.beforeExecute(Thread.currentThread(), task);
        } catch (Throwable failure) {
            PoolTask.fail(future, failure);
            recordFailure(task, failure);
            throw failure;
        }
        Throwable thrown = null;
        try {
            body.run();
        } catch (Throwable failure) {
            thrown = failure;
            // A decorator may have thrown before it reached the future.
            PoolTask.fail(future, failure);
            throw failure;
        } finally {
            finish(task, future, thrown);
        }
    }

    private void finish(Runnable task, Runnable future, @Nullable Throwable thrown) {
        try {
            if (Thread.currentThread().isInterrupted() && PoolTask.isCancelled(future)) {
                clearInterruptOfCancel();
            }
            pool.afterExecute(task, thrown);
        } finally {
            if (thrown != null) {
                recordFailure(task, thrown);
            } else {
                settle(task, future);
            }
        }
    }

    /** A future's {@code run} returns only once that interrupt has arrived. One from {@code shutdownNow} must stay. */
    private void clearInterruptOfCancel() {
        Thread.interrupted();
        if (Ctl.runStateOf(pool.protocol.word()) >= Ctl.STOP) {
            Thread.currentThread().interrupt();
        }
    }

    /** Follows a run that threw nothing. */
    void settle(Runnable task, Runnable future) {
        if (PoolTask.isFuture(future) && ((Future<?>) future).isDone()) {
            recordOutcome(task, (Future<?>) future);
        }
    }

    private void recordOutcome(Runnable task, Future<?> future) {
        try {
            if (future.isCancelled()) {
                counters.skipped.incrementAndGet();
                counters.countCancelled(task);
            } else {
                future.get();
            }
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            recordFailure(task, cause == null ? e : cause);
        } catch (InterruptedException e) {
            // Some futures answer an interrupted thread in this way even when they are done.
            recordOutcome(task, future);
            Thread.currentThread().interrupt();
        } catch (CancellationException e) {
            recordFailure(task, e);
        }
    }

    private void recordFailure(Runnable task, Throwable failure) {
        counters.failed.incrementAndGet();
        if (failureListener != null) {
            failureListener.accept(task, failure);
        }
    }

    @Override
    public void reportUncaught(Throwable failure) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }

    @Override
    public boolean takeBack(Runnable task) {
        while (true) {
            try {
                return queue.remove(task);
            } catch (OutOfMemoryError contendedQueue) {
                // The submitter cannot leave without knowing whether its task will run.
            }
        }
    }

    @Override
    public List<Runnable> drain() {
        ArrayList<Runnable> tasks = drained == null ? new ArrayList<>(1) : drained;
        drained = tasks;
        while (true) {
            // Room first, so that no task is out of the queue with nowhere to go.
            tasks.ensureCapacity(tasks.size() + 1);
            Runnable head = removeHead();
            if (head == null) {
                drained = null;
                return tasks;
            }
            tasks.add(head);
        }
    }

    /** Removes the head of the queue, even one that the queue shows and will not yet give out, as a delay queue does. */
    @SuppressWarnings("ReferenceEquality") // A head that cannot be removed must not be tried for ever.
    private @Nullable Runnable removeHead() {
        Runnable ready = queue.poll();
        if (ready != null) {
            return ready;
        }
        Runnable missed = null;
        for (Runnable head = queue.peek(); head != null && head != missed; head = queue.peek()) {
            if (queue.remove(head)) {
                return head;
            }
            missed = head;
        }
        return null;
    }

    @Override
    public void wakeSubmitters() {
        if (room != null) {
            room.wake();
        }
    }

    @Override
    public void terminated() {
        pool.terminated();
    }
}
