package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.model.Buffer;

/** Our default queue, inside a user's pool. Its own bytecode has scenarios of its own, and far more states. */
public final class SegmentedQueueModel<E> extends Buffer<E> {
    SegmentedQueueModel() {
        super(Integer.MAX_VALUE);
    }

    SegmentedQueueModel(int capacity) {
        super(capacity);
    }
}
