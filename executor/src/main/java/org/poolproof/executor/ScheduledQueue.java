package org.poolproof.executor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.TimerQueue.Waiter;

/**
 * A {@link TimerQueue} as an unbounded queue of {@link RunnableScheduledFuture}s, which gives an element out only once
 * it is due. An entry is one of the pool's own tasks, which is shown as whatever {@code decorateTask} made of it, or a
 * wrapper around a future that a caller put here.
 */
final class ScheduledQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    final TimerQueue timers = new TimerQueue();

    /** The element that callers and hooks see for an entry. */
    static RunnableScheduledFuture<?> shown(Runnable entry) {
        return entry instanceof ScheduledTask<?> task
                ? task.shown()
                : (RunnableScheduledFuture<?>) DecoratedTask.originalOf(entry);
    }

    private static @Nullable Runnable shownOrNull(@Nullable Runnable entry) {
        return entry == null ? null : shown(entry);
    }

    @Override
    public boolean offer(Runnable element) {
        if (element instanceof ScheduledTask<?> task && task.belongsTo(timers)) {
            timers.add(task, task.dueTime());
        } else {
            long delay = ((RunnableScheduledFuture<?>) requireNonNull(element, "element")).getDelay(NANOSECONDS);
            timers.add(
                    new DecoratedTask(element, element, System.nanoTime() + delay),
                    TimerQueue.later(timers.now(), delay));
        }
        return true;
    }

    @Override
    public boolean offer(Runnable element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    @Override
    public void put(Runnable element) {
        offer(element);
    }

    @Override
    public @Nullable Runnable peek() {
        return shownOrNull(timers.first());
    }

    @Override
    public @Nullable Runnable poll() {
        return shownOrNull(timers.poll());
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return shownOrNull(timers.await(Waiter.CALLER, unit.toNanos(timeout)));
    }

    @Override
    public Runnable take() throws InterruptedException {
        return shown(requireNonNull(timers.await(Waiter.CALLER, TimerQueue.NEVER)));
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The contract speaks of this very queue.
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        if (requireNonNull(sink, "sink") == this) {
            throw new IllegalArgumentException("a queue cannot be drained into itself");
        }
        int drained = 0;
        Consumer<Runnable> add = entry -> sink.add(shown(entry));
        while (drained < maxElements && timers.moveDueTo(add)) {
            drained++;
        }
        return drained;
    }

    @Override
    public boolean contains(@Nullable Object element) {
        Runnable entry = entryOf(element);
        return entry != null && timers.contains(entry);
    }

    @Override
    public boolean remove(@Nullable Object element) {
        Runnable entry = entryOf(element);
        return entry != null && timers.remove(entry);
    }

    /** The pool's own tasks know their place. Any other future takes a search. */
    private @Nullable Runnable entryOf(@Nullable Object element) {
        if (element instanceof ScheduledTask<?> task && task.belongsTo(timers)) {
            return task;
        }
        if (element instanceof RunnableScheduledFuture<?>) {
            for (Runnable entry : timers.entries()) {
                if (element.equals(shown(entry))) {
                    return entry;
                }
            }
        }
        return null;
    }

    @Override
    public void clear() {
        timers.removeAll();
    }

    @Override
    public int size() {
        return timers.size();
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    /** Goes over a copy, in no particular order. */
    @Override
    public Iterator<Runnable> iterator() {
        Runnable[] entries = timers.entries();
        return new Iterator<>() {
            private int next;
            private @Nullable Runnable current;

            @Override
            public boolean hasNext() {
                return next < entries.length;
            }

            @Override
            public Runnable next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                current = entries[next++];
                return shown(current);
            }

            @Override
            public void remove() {
                if (current == null) {
                    throw new IllegalStateException("there is no element to remove");
                }
                timers.remove(current);
                current = null;
            }
        };
    }

    /** The inherited one promises a size, and a stream would throw when the queue changed under it. */
    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }
}
