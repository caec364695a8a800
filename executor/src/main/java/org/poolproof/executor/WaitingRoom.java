package org.poolproof.executor;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.poolproof.core.Ctl;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Protocol;

/**
 * Where submitters wait for a full pool. They hold no place in the queue and enter only by an ordinary submission, so
 * a shutdown has nothing to undo: it wakes them, and they are rejected.
 *
 * <p>A submitter announces itself and then looks for room. Whoever makes room then looks for submitters.
 */
final class WaitingRoom {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final BlockingQueue<Runnable> queue;
    private final long limitNanos;

    /** A hand-off has room while a worker waits at it; any other queue, once a worker has taken from it. */
    private final boolean handOff;

    /** Written under the lock. */
    private volatile int waiting;

    WaitingRoom(BlockingQueue<Runnable> queue, long limitNanos) {
        this.queue = queue;
        this.limitNanos = limitNanos;
        handOff = isHandOff(queue);
    }

    static boolean isHandOff(BlockingQueue<?> queue) {
        return queue.remainingCapacity() == 0 && queue.isEmpty();
    }

    /** Submits a refused task again until it is taken, the pool shuts down, time runs out or we are interrupted. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield only shortens a wait; no outcome depends on it.
    Attempt resubmit(Protocol protocol, Runnable task) {
        long start = System.nanoTime();
        Attempt attempt = Attempt.REFUSED;
        try {
            while (attempt == Attempt.REFUSED && awaitRoom(protocol, limitNanos - (System.nanoTime() - start))) {
                attempt = protocol.submit(task);
                if (attempt == Attempt.REFUSED) {
                    // The spare worker that we saw may need our processor to reach the hand-off.
                    Thread.yield();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return attempt;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The lock orders the writers.
    private boolean awaitRoom(Protocol protocol, long nanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            waiting++;
            for (long left = nanos; left > 0; left = changed.awaitNanos(left)) {
                if (Ctl.runStateOf(protocol.word()) != Ctl.RUNNING) {
                    return false;
                }
                if (hasRoom(protocol)) {
                    return true;
                }
            }
            return false;
        } finally {
            waiting--;
            lock.unlock();
        }
    }

    private boolean hasRoom(Protocol protocol) {
        return (handOff ? protocol.stats().hasSpare(1) : queue.remainingCapacity() > 0)
                || Ctl.workerCountOf(protocol.word()) < protocol.limits().max();
    }

    void workerWillWait() {
        // An empty queue beside a waiting submitter may have been emptied by a caller, who signals nobody.
        if (waiting > 0 && (handOff || queue.isEmpty())) {
            wake();
        }
    }

    void workerTookTask() {
        if (!handOff) {
            wake();
        }
    }

    void wake() {
        if (waiting > 0) {
            lock.lock();
            try {
                changed.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
