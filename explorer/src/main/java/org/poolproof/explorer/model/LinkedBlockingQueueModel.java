package org.poolproof.explorer.model;

/** {@code LinkedBlockingQueue}. */
class LinkedBlockingQueueModel<E> extends Buffer<E> {
    public LinkedBlockingQueueModel() {
        super(Integer.MAX_VALUE);
    }

    public LinkedBlockingQueueModel(int capacity) {
        super(capacity);
    }
}
