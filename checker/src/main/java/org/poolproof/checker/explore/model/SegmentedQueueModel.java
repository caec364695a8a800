package org.poolproof.checker.explore.model;

/** Our default queue, inside a user's pool. Its own bytecode has scenarios of its own, and far more states. */
final class SegmentedQueueModel<E> extends Buffer<E> {
    public SegmentedQueueModel() {
        super(Integer.MAX_VALUE);
    }

    public SegmentedQueueModel(int capacity) {
        super(capacity);
    }

    public SegmentedQueueModel(int capacity, int segmentLength, int spins) {
        super(capacity);
    }
}
