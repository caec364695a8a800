package org.poolproof.executor.queue;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A FIFO blocking queue in array segments, bounded or not. {@link Slots} holds the elements, and {@link Waiters} the
 * threads that wait for an element or for room.
 *
 * <p>Operations on one element are linearizable, and lock-free unless they wait or meet the element that a {@code drainTo}
 * is moving. Bulk operations go one element at a time, and iterators are weakly consistent. Waiting threads are served newest first.
 */
public final class SegmentedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private static final int SEGMENT_LENGTH = 256;
    private static final int SPINS = 32;

    static {
        rehearse();
    }

    private final Slots<E> slots;
    private final Waiters consumers;
    private final Waiters producers;

    /** A queue that holds up to {@link Integer#MAX_VALUE} elements. */
    public SegmentedQueue() {
        this(Integer.MAX_VALUE);
    }

    /** A queue that holds up to {@code capacity} elements, and takes memory only for those that it holds. */
    public SegmentedQueue(int capacity) {
        this(capacity, SEGMENT_LENGTH, SPINS);
    }

    /**
     * A queue with its tuning spelled out.
     *
     * @param capacity the most elements that it holds, at least 1
     * @param segmentLength the slots in each segment, at least 1
     * @param spins the most times that a waiting thread looks at the queue before it goes to sleep, at least 0
     */
    public SegmentedQueue(int capacity, int segmentLength, int spins) {
        requireAtLeast(1, capacity, "capacity");
        requireAtLeast(1, segmentLength, "segmentLength");
        requireAtLeast(0, spins, "spins");
        Slots<E> slots = new Slots<>(capacity, segmentLength);
        this.slots = slots;
        this.consumers = new Waiters(() -> slots.peek() != null, Waiters.Order.NEWEST_FIRST, spins);
        this.producers = new Waiters(slots::hasRoom, Waiters.Order.NEWEST_FIRST, spins);
    }

    /**
     * The JVM allocates when it first links a call of a {@code VarHandle}. That must not be left to a moment when the
     * heap is full and an element has just left its slot.
     */
    private static void rehearse() {
        Slots<String> slots = new Slots<>(3, 1);
        for (int round = 0; round < 2; round++) {
            slots.offer("drained");
            slots.offer("removed");
            slots.offer("polled");
            slots.remove("removed");
            slots.moveOldestTo(new ArrayList<>());
            slots.poll();
            slots.poll();
        }
        BackOff.beforeLook();
    }

    private static void requireAtLeast(int least, int value, String name) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
        }
    }

    @Override
    public boolean offer(E element) {
        if (!slots.offer(Objects.requireNonNull(element))) {
            return false;
        }
        consumers.signal();
        return true;
    }

    @Override
    public void put(E element) throws InterruptedException {
        Objects.requireNonNull(element);
        Waiters.throwIfInterrupted();
        if (offer(element)) {
            return;
        }
        try {
            do {
                producers.await(Long.MAX_VALUE);
            } while (!offer(element));
        } finally {
            producers.handOn();
        }
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(element);
        long nanos = unit.toNanos(timeout);
        Waiters.throwIfInterrupted();
        boolean added = offer(element);
        if (added || nanos <= 0) {
            return added;
        }
        long deadline = System.nanoTime() + nanos;
        try {
            do {
                producers.await(nanos);
                added = offer(element);
            } while (!added && (nanos = deadline - System.nanoTime()) > 0);
            return added;
        } finally {
            producers.handOn();
        }
    }

    @Override
    public @Nullable E poll() {
        E element = slots.poll();
        if (element != null) {
            producers.signal();
        }
        return element;
    }

    @Override
    public E take() throws InterruptedException {
        Waiters.throwIfInterrupted();
        E element = poll();
        if (element != null) {
            return element;
        }
        try {
            do {
                consumers.await(Long.MAX_VALUE);
            } while ((element = poll()) == null);
            return element;
        } finally {
            consumers.handOn();
        }
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        Waiters.throwIfInterrupted();
        E element = poll();
        if (element != null || nanos <= 0) {
            return element;
        }
        long deadline = System.nanoTime() + nanos;
        try {
            do {
                consumers.await(nanos);
                element = poll();
            } while (element == null && (nanos = deadline - System.nanoTime()) > 0);
            return element;
        } finally {
            consumers.handOn();
        }
    }

    @Override
    public @Nullable E peek() {
        return slots.peek();
    }

    @Override
    public boolean isEmpty() {
        return slots.peek() == null;
    }

    @Override
    public int size() {
        return slots.size();
    }

    @Override
    public int remainingCapacity() {
        return slots.capacity - slots.size();
    }

    @Override
    public boolean remove(@Nullable Object target) {
        return target != null && madeRoom(slots.remove(target));
    }

    /** Removes the elements that {@code filter} picks, and tells {@code removed} of each that this call got. */
    public void removeEach(Predicate<? super E> filter, Consumer<? super E> removed) {
        Slots<E>.Cursor cursor = slots.new Cursor();
        for (E element = cursor.next(); element != null; element = cursor.next()) {
            if (filter.test(element) && madeRoom(cursor.remove(cursor.segment, cursor.position))) {
                removed.accept(element);
            }
        }
    }

    private boolean madeRoom(boolean elementLeft) {
        if (elementLeft) {
            producers.signal();
        }
        return elementLeft;
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink, int maxElements) {
        if (Objects.requireNonNull(sink) == this) {
            throw new IllegalArgumentException("a queue cannot be drained into itself");
        }
        // Bounded by the backlog, or busy producers could keep this call going for ever.
        int limit = Math.min(maxElements, slots.backlog());
        int drained = 0;
        while (drained < limit && madeRoom(slots.moveOldestTo(sink))) {
            drained++;
        }
        return drained;
    }

    @Override
    public void clear() {
        int left = slots.backlog();
        while (left > 0 && poll() != null) {
            left--;
        }
    }

    @Override
    public Iterator<E> iterator() {
        return new Elements();
    }

    @Override
    public Spliterator<E> spliterator() {
        // Not SIZED, as the inherited one is: a stream fails if the size changes under it.
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }

    /** Reads one element ahead, so that {@code next} can keep the promise of {@code hasNext}. */
    private final class Elements implements Iterator<E> {
        private final Slots<E>.Cursor cursor = slots.new Cursor();
        private @Nullable E upcoming = cursor.next();

        private @Nullable E last;
        private Segment lastSegment = cursor.segment;
        private long lastPosition;

        @Override
        public boolean hasNext() {
            return upcoming != null;
        }

        @Override
        public E next() {
            E element = upcoming;
            if (element == null) {
                throw new NoSuchElementException();
            }
            last = element;
            lastSegment = cursor.segment;
            lastPosition = cursor.position;
            upcoming = cursor.next();
            return element;
        }

        @Override
        public void remove() {
            if (last == null) {
                throw new IllegalStateException("remove() must follow a call of next()");
            }
            last = null;
            madeRoom(cursor.remove(lastSegment, lastPosition));
        }
    }
}
