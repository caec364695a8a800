package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import org.jspecify.annotations.Nullable;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;

/** The life of a worker, from the reservation of its slot to the release. No other class touches the count. */
final class WorkerLifecycle {
    /** How often one call tries to get a worker for other callers' tasks. It must end even if no thread ever comes. */
    private static final int RESCUE_ATTEMPTS = 3;

    private final AtomicCtl ctl;
    private final Host host;
    private final WorkerSet workers;
    private final Sizing sizing;
    private final Termination termination;

    WorkerLifecycle(AtomicCtl ctl, Host host, WorkerSet workers, Sizing sizing, Termination termination) {
        this.ctl = ctl;
        this.host = host;
        this.workers = workers;
        this.sizing = sizing;
        this.termination = termination;
    }

    /** Starts a worker under {@code bound}. Throws what the thread factory or the start threw. */
    Attempt addWorker(@Nullable Runnable firstTask, int bound, RunState latest) {
        Attempt attempt = Attempt.NO_THREAD;
        try {
            attempt = tryAddWorker(firstTask, bound, latest);
            return attempt;
        } finally {
            if (attempt == Attempt.NO_THREAD) {
                // Others may have queued tasks, or put off termination, because they saw our slot taken.
                ensureProgress();
            }
        }
    }

    /** As {@link #addWorker}, but after a failure it is the caller who must call {@link #ensureProgress}. */
    Attempt tryAddWorker(@Nullable Runnable firstTask, int bound, RunState latest) {
        if (ctl.tryReserve(bound, latest) != Reservation.RESERVED) {
            return Attempt.REFUSED;
        }
        Worker worker = null;
        boolean started = false;
        try {
            worker = new Worker(firstTask);
            started = startThread(worker);
        } finally {
            if (!started) {
                release(worker);
            }
        }
        return started ? Attempt.SUCCEEDED : Attempt.NO_THREAD;
    }

    /** Gets a worker for queued tasks that lack one, or else terminates the pool if that is due. */
    void ensureProgress() {
        addWorkerForQueue();
        termination.tryTerminate();
    }

    private void addWorkerForQueue() {
        for (int attempts = 0; attempts < RESCUE_ATTEMPTS; attempts++) {
            try {
                if (tryAddWorker(null, sizing.forQueue(), RunState.SHUTDOWN) != Attempt.NO_THREAD) {
                    return;
                }
            } catch (Throwable notTheCallers) {
                // The caller is helping with others' tasks. A lasting failure reaches the next submitter.
            }
        }
    }

    /** Hands the caller's slot to a new thread. If it returns false or throws, the caller still holds the slot. */
    private boolean startThread(Worker worker) {
        Thread thread = host.newThread(() -> threadMain(worker));
        if (thread == null) {
            return false;
        }
        if (thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("the thread factory returned a thread that was already started");
        }
        synchronized (workers) {
            // SHUTDOWN does not stop us: tasks may have been accepted on the strength of this slot.
            if (runStateOf(ctl.get()) >= STOP) {
                return false;
            }
            workers.register(worker, thread);
        }
        thread.start();
        return true;
    }

    private void threadMain(Worker worker) {
        // A thread that its factory started was refused, and holds no slot.
        if (worker.runsOn(Thread.currentThread())) {
            try {
                runWorker(worker);
            } finally {
                termination.tryTerminate();
            }
        }
    }

    /** Is entered with a slot, and ends without one. */
    private void runWorker(Worker worker) {
        while (true) {
            try {
                runTasks(worker);
            } catch (Throwable failure) {
                if (tryExitAbruptly(worker)) {
                    throw failure;
                }
                reportAndResume(worker, failure);
                continue;
            }
            // Look at the queue again: a submitter may have seen our slot taken just before we gave it up.
            if (ctl.tryReserve(sizing.forQueue(), RunState.SHUTDOWN) != Reservation.RESERVED) {
                workers.remove(worker);
                return;
            }
            workers.register(worker, Thread.currentThread());
        }
    }

    /** Runs tasks. Returns once the slot is released, and throws only while it is held. */
    private void runTasks(Worker worker) {
        runFirstTask(worker);
        while (runNextTask(worker)) {
            while (host.takesWithoutWaiting() && runReadyTask(worker)) {
                // Each task has a frame of its own, so that a worker keeps no finished task alive.
            }
        }
    }

    private void runFirstTask(Worker worker) {
        Runnable task = worker.takeFirstTask();
        if (task != null) {
            run(worker, task);
        }
    }

    private boolean runNextTask(Worker worker) {
        worker.markIdle();
        Runnable task = getTask(worker);
        if (task == null) {
            return false;
        }
        workers.markBusy(worker);
        if (sizing.growsFirst) {
            // A submitter may have counted this worker as spare after it had taken its task.
            addWorkerForQueue();
        }
        run(worker, task);
        return true;
    }

    /** The worker stays busy, which saves two fences. It cannot sleep here, so nobody needs to wake it. */
    private boolean runReadyTask(Worker worker) {
        int word = ctl.get();
        Runnable task = runStateOf(word) < STOP && workerCountOf(word) <= sizing.limits.max() ? host.takeReady() : null;
        if (task != null) {
            run(worker, task);
        }
        return task != null;
    }

    private void run(Worker worker, Runnable task) {
        // Drop an interrupt that was meant as a wake-up. If it came from shutdownNow, the word says so by now.
        Thread.interrupted();
        if (runStateOf(ctl.get()) >= STOP) {
            Thread.currentThread().interrupt();
        }
        try {
            host.run(task);
        } finally {
            worker.countCompleted();
        }
    }

    /** The next task, or null once the worker has released its slot. */
    private @Nullable Runnable getTask(Worker worker) {
        boolean timedOut = false;
        while (true) {
            int word = ctl.get();
            if (termination.isDrained(word)) {
                workers.deregister(worker);
                ctl.release();
                return null;
            }
            Limits limits = sizing.limits;
            if ((timedOut || workerCountOf(word) > limits.max()) && tryRetire(worker, timedOut)) {
                return null;
            }
            try {
                Runnable task =
                        workerCountOf(word) > limits.idleFloor() ? host.poll(limits.keepAliveNanos()) : host.take();
                if (task != null) {
                    return task;
                }
                timedOut = true;
            } catch (InterruptedException wakeUp) {
                timedOut = false;
            }
        }
    }

    /** Releases the slot of a worker that is idle or surplus, unless the pool cannot do without it. */
    private boolean tryRetire(Worker worker, boolean timedOut) {
        // The lock keeps the limits still, and the worker set in step with the count.
        synchronized (workers) {
            int floor = timedOut ? sizing.limits.idleFloor() : sizing.limits.max();
            if (!ctl.tryRetire(Math.max(floor, sizing.forQueue()))) {
                return false;
            }
            workers.deregister(worker);
            return true;
        }
    }

    /**
     * Frees a thread to die of its exception. While there may be more tasks, its slot goes straight to a successor, so
     * that the queue never depends on a thread that may not come.
     */
    private boolean tryExitAbruptly(Worker worker) {
        try {
            if (!termination.isDrained(ctl.get())) {
                return startThread(worker);
            }
        } catch (Throwable noSuccessor) {
            return false;
        }
        release(worker);
        // A periodic task may have come back since our look, and its worker may have left because we held a slot.
        addWorkerForQueue();
        return true;
    }

    private void reportAndResume(Worker worker, Throwable failure) {
        workers.register(worker, Thread.currentThread());
        try {
            host.reportUncaught(failure);
        } catch (Throwable ignoredAsByTheJvm) {
            // The thread holds a slot, and must not die of its handler.
        }
    }

    /** Gives up a slot for good. There is no worker if there was no memory for one. */
    private void release(@Nullable Worker worker) {
        if (worker != null) {
            workers.remove(worker);
        }
        ctl.release();
    }
}
