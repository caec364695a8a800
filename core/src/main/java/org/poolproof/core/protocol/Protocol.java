package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.RUNNING;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.UnaryOperator;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.RunState;

/** What callers of a pool ask for: submission, changes of size, and shutdown. */
public final class Protocol {
    private final AtomicCtl ctl = new AtomicCtl();
    private final WorkerSet workers = new WorkerSet();
    private final WorkQueue queue;
    private final Host host;
    private final Sizing sizing;
    private final Termination termination;
    private final WorkerLifecycle lifecycle;

    public Protocol(BlockingQueue<Runnable> tasks, Host host, Growth growth, Limits limits) {
        queue = new WorkQueue(tasks);
        this.host = host;
        sizing = new Sizing(ctl, queue, workers, growth, limits);
        termination = new Termination(ctl, queue, host, workers);
        lifecycle = new WorkerLifecycle(ctl, host, workers, sizing, termination);
    }

    /** Gives a task to a new worker or to the queue. Unless this succeeds, the pool will not run the task. */
    public Attempt submit(Runnable task) {
        int bound = sizing.forNewTask();
        int word = ctl.get();
        if (workerCountOf(word) < bound) {
            if (lifecycle.addWorker(task, bound, RunState.RUNNING) == Attempt.SUCCEEDED) {
                return Attempt.SUCCEEDED;
            }
            word = ctl.get();
        }
        if (runStateOf(word) == RUNNING && queue.offer(task)) {
            return recheck(task, sizing.forQueuedTask(), RunState.RUNNING);
        }
        return lifecycle.addWorker(task, sizing.limits.max(), RunState.RUNNING);
    }

    /**
     * Submits a task that must pass through the queue, such as a delayed one, and starts a core worker if one is
     * missing. Only a worker of this pool may give SHUTDOWN as {@code latest}, to queue a periodic task again.
     */
    public Attempt enqueue(Runnable task, RunState latest) {
        if (runStateOf(ctl.get()) > latest.bits() || !queue.offer(task)) {
            return Attempt.REFUSED;
        }
        return recheck(task, Math.max(sizing.limits.core(), sizing.forQueuedTask()), latest);
    }

    /** Makes sure that a task which has just been queued has a worker coming, or takes it back. */
    private Attempt recheck(Runnable task, int wanted, RunState latest) {
        // Read the word again: a shutdown, or the last worker, may have found the queue empty just before our offer.
        int word = ctl.get();
        if (runStateOf(word) > latest.bits()) {
            // If the task is gone, a worker or shutdownNow has it, and it counts as accepted.
            boolean takenBack = host.takeBack(task);
            afterRemoval();
            return takenBack ? Attempt.REFUSED : Attempt.SUCCEEDED;
        }
        if (workerCountOf(word) >= wanted) {
            return Attempt.SUCCEEDED;
        }
        Attempt start;
        try {
            start = lifecycle.tryAddWorker(null, wanted, RunState.SHUTDOWN);
        } catch (Throwable failure) {
            if (withdraw(task)) {
                throw failure;
            }
            return Attempt.SUCCEEDED;
        }
        return start == Attempt.NO_THREAD && withdraw(task) ? Attempt.NO_THREAD : Attempt.SUCCEEDED;
    }

    /** After a failed start, takes a queued task back unless the holder of some other slot answers for it. */
    private boolean withdraw(Runnable task) {
        try {
            return workerCountOf(ctl.get()) == 0 && host.takeBack(task);
        } finally {
            lifecycle.ensureProgress();
        }
    }

    /** Follows a removal from the queue: the task may have been all that kept the pool from terminating. */
    public void afterRemoval() {
        termination.tryTerminate();
    }

    /** Starts an idle worker if the count is below the core size and there may be work for it. */
    public boolean prestart() {
        RunState latest = queue.isEmpty() ? RunState.RUNNING : RunState.SHUTDOWN;
        return lifecycle.addWorker(null, sizing.limits.core(), latest) == Attempt.SUCCEEDED;
    }

    /** Replaces the limits by a pure function, sends surplus workers away, and starts those that the queue calls for. */
    public void changeLimits(UnaryOperator<Limits> change) {
        Limits before;
        Limits after;
        synchronized (workers) {
            before = sizing.limits;
            after = change.apply(before);
            sizing.limits = after;
        }
        if (after.isTighterThan(before)) {
            workers.wakeIdle(Integer.MAX_VALUE);
        }
        if (after.core() > before.core() || after.max() > before.max()) {
            host.wakeSubmitters();
            // A full queue calls for growth past the core size, just as it does when a task is submitted.
            boolean pastTheCore = after.max() > before.max() && queue.isFull();
            for (int waiting = queue.size(); waiting > 0; waiting--) {
                int bound = pastTheCore ? sizing.limits.max() : Math.max(sizing.limits.core(), sizing.forQueue());
                if (lifecycle.addWorker(null, bound, RunState.SHUTDOWN) != Attempt.SUCCEEDED) {
                    return;
                }
            }
        }
    }

    public void shutdown() {
        ctl.advanceRunState(RunState.SHUTDOWN);
        workers.wakeIdle(Integer.MAX_VALUE);
        lifecycle.ensureProgress();
    }

    /** Stops the pool, and returns the tasks that were queued. */
    public List<Runnable> shutdownNow() {
        List<Runnable> handedBack;
        // Under the lock the pool cannot terminate while its queue still holds tasks.
        synchronized (workers) {
            ctl.advanceRunState(RunState.STOP);
            workers.interruptAll();
            handedBack = host.drain();
        }
        termination.tryTerminate();
        return handedBack;
    }

    public boolean awaitTermination(long nanos) throws InterruptedException {
        // Thread creation may have failed for a while, and left queued tasks without a worker.
        if (workerCountOf(ctl.get()) == 0 && !queue.isEmpty()) {
            lifecycle.ensureProgress();
        }
        return termination.await(nanos);
    }

    public int word() {
        return ctl.get();
    }

    public Limits limits() {
        return sizing.limits;
    }

    public WorkerSet workers() {
        return workers;
    }
}
