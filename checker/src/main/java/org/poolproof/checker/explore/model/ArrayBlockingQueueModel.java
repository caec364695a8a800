package org.poolproof.checker.explore.model;

/** {@code ArrayBlockingQueue}. A fair one is taken for unfair, which only adds interleavings. */
class ArrayBlockingQueueModel<E> extends Buffer<E> {
    public ArrayBlockingQueueModel(int capacity) {
        super(capacity);
    }

    public ArrayBlockingQueueModel(int capacity, boolean fair) {
        super(capacity);
    }
}
