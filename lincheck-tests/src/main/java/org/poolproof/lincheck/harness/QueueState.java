package org.poolproof.lincheck.harness;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a {@link ModelQueue}. */
final class QueueState {
    private final int capacity;
    private final Deque<Runnable> tasks = new ArrayDeque<>();

    /** With capacity 0, the tasks that sleepers have been given and have yet to wake up to. */
    private final Deque<Runnable> handedOver = new ArrayDeque<>();

    private int sleepers;
    private int sleeps;

    private QueueState(int capacity) {
        this.capacity = capacity;
    }

    /** As {@link ThreadTable#create}. */
    static QueueState create(int capacity) {
        return new QueueState(capacity);
    }

    boolean offer(Runnable task) {
        if (capacity == 0) {
            return handedOver.size() < sleepers && handedOver.add(task);
        }
        return tasks.size() < capacity && tasks.add(task);
    }

    @Nullable
    Runnable poll() {
        return tasks.poll();
    }

    @Nullable
    Runnable peek() {
        return tasks.peek();
    }

    boolean remove(@Nullable Object task) {
        return tasks.remove(task);
    }

    int size() {
        return tasks.size();
    }

    int room() {
        return capacity - tasks.size();
    }

    List<Runnable> copy() {
        return List.copyOf(tasks);
    }

    void beginSleep() {
        sleepers++;
        sleeps++;
    }

    int sleeps() {
        return sleeps;
    }

    boolean hasTaskForSleeper() {
        return !tasks.isEmpty() || !handedOver.isEmpty();
    }

    /** Returns the task that was handed over meanwhile, if any. */
    @Nullable
    Runnable endSleep() {
        sleepers--;
        return handedOver.poll();
    }
}
