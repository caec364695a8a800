package org.poolproof.core.protocol;

import java.util.concurrent.BlockingQueue;

/**
 * The pool's queue, as the protocol uses it. A look at the queue decides who answers for a task, so it may not fail.
 * On JDK 17 a contended lock allocates, and so a look at a queue with locks is tried until it gets through.
 */
final class WorkQueue {
    private final BlockingQueue<Runnable> queue;

    WorkQueue(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    boolean offer(Runnable task) {
        return queue.offer(task);
    }

    boolean isEmpty() {
        while (true) {
            try {
                return queue.isEmpty();
            } catch (OutOfMemoryError contended) {
                // Look again.
            }
        }
    }

    int size() {
        while (true) {
            try {
                return queue.size();
            } catch (OutOfMemoryError contended) {
                // Look again.
            }
        }
    }

    boolean isFull() {
        while (true) {
            try {
                return queue.remainingCapacity() == 0;
            } catch (OutOfMemoryError contended) {
                // Look again.
            }
        }
    }
}
