package org.poolproof.checker.mutants;

import static org.poolproof.core.Ctl.CAPACITY;
import static org.poolproof.core.Ctl.SHUTDOWN;
import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.RunState;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Limits;

/**
 * Wrong code, which {@link Graft} copies into a real class in the place of one call. It never runs here.
 *
 * <p>A stand-in takes the call's receiver and arguments, and returns what the call did. After those it may ask, by
 * type, for {@code this} and the parameters of the calling method. The nested classes are outlines: each stands for the
 * pool's class of the same name.
 */
final class StandIns {
    private StandIns() {}

    /** For a compare-and-set. */
    static boolean writeWithoutComparing(AtomicInteger word, int seen, int next) {
        word.set(next);
        return true;
    }

    /** For the compare-and-set of a reservation. */
    static boolean retryOnTheCountAlone(AtomicInteger word, int seen, int next, int bound) {
        int current = seen;
        while (!word.compareAndSet(current, current + 1)) {
            current = word.get();
            if (workerCountOf(current) >= Math.min(bound, CAPACITY)) {
                return false;
            }
        }
        return true;
    }

    /** For {@code Math.min}. */
    static int mask(int bound, int capacity) {
        return bound & capacity;
    }

    /** For {@code Math.min}. */
    static int uncapped(int bound, int capacity) {
        return bound;
    }

    /** For the reading of the state under the lock. */
    static int shutdownStopsAFirstTask(int word, Worker worker) {
        int state = runStateOf(word);
        return state == SHUTDOWN && worker.takeFirstTask() != null ? STOP : state;
    }

    /** For {@code tryExitAbruptly}. */
    static boolean releaseAndThenReplace(WorkerLifecycle lifecycle, Worker worker) {
        lifecycle.release(worker);
        if (!lifecycle.termination.isDrained(lifecycle.ctl.get())) {
            lifecycle.tryAddWorker(null, lifecycle.sizing.limits.max(), RunState.SHUTDOWN);
        }
        return true;
    }

    /** For {@code deregister}. */
    static void deregisterAndRelease(WorkerSet workers, Worker worker, WorkerLifecycle lifecycle) {
        lifecycle.release(worker);
    }

    /** For {@code tryWake}. */
    static boolean interruptBusyOrNot(Worker worker) {
        if (!worker.tryWake()) {
            worker.interrupt();
        }
        return true;
    }

    /** For {@code release}. */
    static void releaseOnlyWithAWorker(WorkerLifecycle lifecycle, @Nullable Worker worker) {
        if (worker != null) {
            lifecycle.release(worker);
        }
    }

    /** For the wait for termination. */
    static boolean waitAfresh(CountDownLatch terminated, long time, TimeUnit unit) throws InterruptedException {
        while (!terminated.await(time, unit)) {
            // The time left is never lowered.
        }
        return true;
    }

    /** For the wait for termination. */
    static boolean openOnTimeOut(CountDownLatch terminated, long time, TimeUnit unit) throws InterruptedException {
        boolean opened = terminated.await(time, unit);
        terminated.countDown();
        return opened;
    }

    /** For {@code link}, as a sleeper leaves. */
    static void dropBothNeighbours(Waiters waiters, Waiters.@Nullable Sleeper ahead, Waiters.@Nullable Sleeper behind) {
        boolean inTheMiddle = ahead != null && behind != null;
        waiters.link(inTheMiddle ? null : ahead, inTheMiddle ? null : behind);
    }

    /** For {@code replace}, as a claim is given up. */
    static boolean takeInstead(Segment segment, long position, Object claim, Object element) {
        return segment.take(position, claim);
    }

    abstract static class Segment {
        abstract boolean take(long position, Object element);
    }

    abstract static class Waiters {
        abstract static class Sleeper {}

        abstract void link(@Nullable Sleeper ahead, @Nullable Sleeper behind);
    }

    @SuppressWarnings("NullAway.Init") // An outline is never made.
    abstract static class WorkerLifecycle {
        AtomicCtl ctl;
        Sizing sizing;
        Termination termination;

        abstract Attempt tryAddWorker(@Nullable Runnable firstTask, int bound, RunState latest);

        abstract void release(Worker worker);
    }

    @SuppressWarnings("NullAway.Init") // An outline is never made.
    abstract static class Sizing {
        Limits limits;
    }

    abstract static class WorkerSet {}

    abstract static class Termination {
        abstract boolean isDrained(int word);
    }

    abstract static class Worker {
        abstract @Nullable Runnable takeFirstTask();

        abstract boolean tryWake();

        abstract void interrupt();
    }
}
