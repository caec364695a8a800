package org.poolproof.executor.queue;

/**
 * Stands in for an element while {@code drainTo} offers it to a collection that may refuse it. The element is still
 * in the queue, and whoever wants to take it waits for the answer. The drainer holds the claim's monitor until then.
 */
final class Claim {
    final Object element;

    Claim(Object element) {
        this.element = element;
    }

    /** Returns once the slot holds the element again, or is gone. */
    void awaitAnswer() {
        if (Thread.holdsLock(this)) {
            throw new IllegalStateException("the collection given to drainTo takes from the queue that is drained");
        }
        synchronized (this) {
            // Getting the monitor is the wait.
        }
    }
}
