package org.poolproof.lincheck.harness;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tasks and the sleepers of a {@link ModelQueue}. Lincheck goes by an object's class, so it sees no inherited call either. */
@SuppressWarnings("serial")
final class QueueState extends ArrayDeque<Runnable> {
    private final int capacity;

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

    @Override
    public boolean offer(Runnable task) {
        if (capacity == 0) {
            return handedOver.size() < sleepers && handedOver.add(task);
        }
        return size() < capacity && add(task);
    }

    int room() {
        return capacity - size();
    }

    List<Runnable> copy() {
        return List.copyOf(this);
    }

    void beginSleep() {
        sleepers++;
        sleeps++;
    }

    int sleeps() {
        return sleeps;
    }

    boolean hasTaskForSleeper() {
        return !isEmpty() || !handedOver.isEmpty();
    }

    /** Returns the task that was handed over meanwhile, if any. */
    @Nullable
    Runnable endSleep() {
        sleepers--;
        return handedOver.poll();
    }
}
