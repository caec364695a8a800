package org.poolproof.checker.explore.model;

import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Vm;

/** {@code PriorityBlockingQueue}. The real one does not say which of two equal elements is first; here either is. */
class PriorityBlockingQueueModel<E> extends Buffer<E> {
    private final @Nullable Comparator<? super E> order;

    public PriorityBlockingQueueModel() {
        this(1, null);
    }

    public PriorityBlockingQueueModel(int initialCapacity) {
        this(initialCapacity, null);
    }

    public PriorityBlockingQueueModel(int initialCapacity, @Nullable Comparator<? super E> order) {
        super(Integer.MAX_VALUE);
        if (initialCapacity < 1) {
            throw new IllegalArgumentException();
        }
        this.order = order;
    }

    @Override
    @SuppressWarnings("unchecked") // The casts fail where the real queue's do.
    int placeOf(E item, Object[] items) {
        Comparator<? super E> by = order;
        ToIntFunction<E> against =
                by == null ? ((Comparable<? super E>) item)::compareTo : other -> by.compare(item, other);
        int first = 0;
        while (first < items.length && against.applyAsInt((E) items[first]) > 0) {
            first++;
        }
        int last = first;
        while (last < items.length && against.applyAsInt((E) items[last]) == 0) {
            last++;
        }
        return first + Vm.choose(last - first + 1);
    }

    @Override
    public boolean add(E item) {
        return offer(item);
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) {
        return offer(item);
    }

    @Override
    public void put(E item) {
        offer(item);
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    public @Nullable Comparator<? super E> comparator() {
        return order;
    }
}
