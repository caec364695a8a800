package org.poolproof.explorer.model;

/** {@code LinkedBlockingQueue}, or another queue with its constructors and its behaviour. */
public class LinkedBlockingQueueModel<E> extends Buffer<E> {
    public LinkedBlockingQueueModel() {
        super(Integer.MAX_VALUE);
    }

    public LinkedBlockingQueueModel(int capacity) {
        super(capacity);
    }
}
