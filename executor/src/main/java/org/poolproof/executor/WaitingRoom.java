package org.poolproof.executor;

import java.util.concurrent.BlockingQueue;
import org.poolproof.core.Ctl;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Protocol;
import org.poolproof.executor.queue.Waiters;

/**
 * Where submitters wait for a full pool. They hold no place in the queue and enter only by an ordinary submission, so
 * a shutdown has nothing to undo: it wakes them, and they are rejected.
 *
 * <p>Whoever makes room wakes the submitter that has waited longest. As that one leaves, it wakes the next if there is
 * still room, or if the pool has shut down.
 */
final class WaitingRoom {
    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final long limitNanos;
    private final Waiters submitters = new Waiters(this::isWorthATry, Waiters.Order.OLDEST_FIRST, 0);

    /** A hand-off has room while a worker waits at it; any other queue, once a worker has taken from it. */
    private final boolean handOff;

    WaitingRoom(ThreadPoolExecutor pool, BlockingQueue<Runnable> queue, long limitNanos) {
        this.pool = pool;
        this.queue = queue;
        this.limitNanos = limitNanos;
        handOff = isHandOff(queue);
    }

    static boolean isHandOff(BlockingQueue<?> queue) {
        return queue.remainingCapacity() == 0 && queue.isEmpty();
    }

    /** Submits a refused task again until it is taken, the pool shuts down, time runs out or we are interrupted. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield only shortens a wait; no outcome depends on it.
    Attempt resubmit(Runnable task) {
        long start = System.nanoTime();
        try {
            for (long left = limitNanos; left > 0; left = limitNanos - (System.nanoTime() - start)) {
                submitters.await(left);
                if (!isWorthATry()) {
                    continue;
                }
                Attempt attempt = pool.protocol.submit(task);
                if (attempt != Attempt.REFUSED || isShutdown()) {
                    return attempt;
                }
                if (handOff) {
                    // The spare worker that we saw may need our processor to reach the hand-off.
                    Thread.yield();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            submitters.handOn();
        }
        return Attempt.REFUSED;
    }

    private boolean isShutdown() {
        return Ctl.runStateOf(pool.protocol.word()) != Ctl.RUNNING;
    }

    private boolean isWorthATry() {
        Protocol protocol = pool.protocol;
        int word = protocol.word();
        try {
            return Ctl.runStateOf(word) != Ctl.RUNNING
                    || Ctl.workerCountOf(word) < protocol.limits().max()
                    || (handOff ? protocol.workers().hasSpare(1) : queue.remainingCapacity() > 0);
        } catch (OutOfMemoryError contendedQueue) {
            // The caller's own task may have been accepted by now, and a needless try does no harm.
            return true;
        }
    }

    void workerWillWait() {
        // An empty queue beside a waiting submitter may have been emptied by a caller, who signals nobody.
        if (submitters.hasSleepers() && (handOff || queue.isEmpty())) {
            wake();
        }
    }

    void workerTookTask() {
        if (!handOff) {
            wake();
        }
    }

    void wake() {
        submitters.signal();
    }
}
