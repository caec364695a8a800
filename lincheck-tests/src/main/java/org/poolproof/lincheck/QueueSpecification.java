package org.poolproof.lincheck;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What a first-in, first-out queue should do. */
public class QueueSpecification {
    private final Deque<Integer> elements = new ArrayDeque<>();
    private final int capacity;

    public QueueSpecification() {
        this(Integer.MAX_VALUE);
    }

    private QueueSpecification(int capacity) {
        this.capacity = capacity;
    }

    public boolean offer(int element) {
        return elements.size() < capacity && elements.add(element);
    }

    public boolean add(int element) {
        return offer(element);
    }

    public @Nullable Integer poll() {
        return elements.poll();
    }

    public boolean remove(int element) {
        return elements.removeFirstOccurrence(element);
    }

    public @Nullable Integer peek() {
        return elements.peek();
    }

    public boolean contains(int element) {
        return elements.contains(element);
    }

    public int size() {
        return elements.size();
    }

    public boolean isEmpty() {
        return elements.isEmpty();
    }

    public int remainingCapacity() {
        return capacity - elements.size();
    }

    /** The specification of {@link QueueOperations.Bounded}. */
    public static final class Bounded extends QueueSpecification {
        public Bounded() {
            super(QueueOperations.Bounded.CAPACITY);
        }
    }
}
