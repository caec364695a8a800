package org.poolproof.explorer.model;

import org.poolproof.explorer.guest.Vm;

/** {@code ArrayBlockingQueue}, unless it is fair. */
final class ArrayBlockingQueueModel<E> extends Buffer<E> {
    ArrayBlockingQueueModel(int capacity) {
        super(capacity);
    }

    ArrayBlockingQueueModel(int capacity, boolean fair) {
        super(capacity);
        Vm.require(this, !fair);
    }

    @Override
    void mayWaitToCount() {
        mayWait();
    }
}
