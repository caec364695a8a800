package org.poolproof.core.protocol;

import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import org.jspecify.annotations.Nullable;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;

/** The life of a worker, from the reservation of its slot to the release. No other class touches the count. */
final class Crew {
    /** How often one call tries to get a worker for other callers' tasks. It must end even if no thread ever comes. */
    private static final int RESCUE_ATTEMPTS = 3;

    private final AtomicCtl ctl;
    private final Host host;
    private final Roster roster;
    private final Demand demand;
    private final Termination termination;

    Crew(AtomicCtl ctl, Host host, Roster roster, Demand demand, Termination termination) {
        this.ctl = ctl;
        this.host = host;
        this.roster = roster;
        this.demand = demand;
        this.termination = termination;
    }

    /** Starts a worker under {@code bound}. Throws what the thread factory or the start threw. */
    Attempt addWorker(@Nullable Runnable firstTask, int bound, RunState latest) {
        Attempt attempt = Attempt.NO_THREAD;
        try {
            attempt = tryStart(firstTask, bound, latest);
            return attempt;
        } finally {
            if (attempt == Attempt.NO_THREAD) {
                // Others may have queued tasks, or put off termination, because they saw our slot taken.
                answerForQueue();
            }
        }
    }

    /** As {@link #addWorker}, but after a failure it is the caller who must call {@link #answerForQueue}. */
    Attempt tryStart(@Nullable Runnable firstTask, int bound, RunState latest) {
        if (ctl.tryReserve(bound, latest) != Reservation.RESERVED) {
            return Attempt.REFUSED;
        }
        Worker worker = new Worker(firstTask);
        boolean started = false;
        try {
            started = launch(worker);
        } finally {
            if (!started) {
                release(worker);
            }
        }
        return started ? Attempt.SUCCEEDED : Attempt.NO_THREAD;
    }

    /** Gets a worker for queued tasks that lack one, or else terminates the pool if that is due. */
    void answerForQueue() {
        staffQueue();
        termination.tryTerminate();
    }

    private void staffQueue() {
        for (int attempts = 0; attempts < RESCUE_ATTEMPTS; attempts++) {
            try {
                if (tryStart(null, demand.forQueue(), RunState.SHUTDOWN) != Attempt.NO_THREAD) {
                    return;
                }
            } catch (Throwable notTheCallers) {
                // The caller is helping with others' tasks. A lasting failure reaches the next submitter.
            }
        }
    }

    /** Hands the caller's slot to a new thread. If it returns false or throws, the caller still holds the slot. */
    private boolean launch(Worker worker) {
        Thread thread = host.newThread(() -> begin(worker));
        if (thread == null) {
            return false;
        }
        if (thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("the thread factory returned a thread that was already started");
        }
        roster.lock.lock();
        try {
            // SHUTDOWN does not stop us: tasks may have been accepted on the strength of this slot.
            if (runStateOf(ctl.get()) >= STOP) {
                return false;
            }
            roster.seat(worker, thread);
        } finally {
            roster.lock.unlock();
        }
        thread.start();
        return true;
    }

    private void begin(Worker worker) {
        // A thread that its factory started was refused, and holds no slot.
        if (worker.runsOn(Thread.currentThread())) {
            try {
                work(worker);
            } finally {
                termination.tryTerminate();
            }
        }
    }

    /** Is entered with a slot, and ends without one. */
    private void work(Worker first) {
        Worker worker = first;
        while (true) {
            try {
                serve(worker);
            } catch (Throwable failure) {
                if (tryLeaveAbruptly(worker)) {
                    throw failure;
                }
                carryOn(worker, failure);
                continue;
            }
            // Look at the queue again: a submitter may have seen our slot taken just before we gave it up.
            if (ctl.tryReserve(demand.forQueue(), RunState.SHUTDOWN) != Reservation.RESERVED) {
                return;
            }
            worker = new Worker(null);
            roster.seat(worker, Thread.currentThread());
        }
    }

    /** Runs tasks. Returns once the slot is released, and throws only while it is held. */
    private void serve(Worker worker) {
        runFirstTask(worker);
        while (runNextTask(worker)) {
            // Each task has a frame of its own, so that a waiting worker keeps no finished task alive.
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
        Runnable task = awaitTask(worker);
        if (task == null) {
            return false;
        }
        roster.markBusy(worker);
        if (demand.growsFirst) {
            // A submitter may have counted this worker as spare after it had taken its task.
            staffQueue();
        }
        run(worker, task);
        return true;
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
    private @Nullable Runnable awaitTask(Worker worker) {
        boolean timedOut = false;
        while (true) {
            int word = ctl.get();
            if (termination.isDrained(word)) {
                release(worker);
                return null;
            }
            Limits limits = demand.limits;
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
        // The lock keeps the limits still, and the roster in step with the count.
        roster.lock.lock();
        try {
            int floor = timedOut ? demand.limits.idleFloor() : demand.limits.max();
            if (!ctl.tryRetire(Math.max(floor, demand.forQueue()))) {
                return false;
            }
            roster.unseat(worker);
            return true;
        } finally {
            roster.lock.unlock();
        }
    }

    /**
     * Frees a thread to die of its exception. While there may be more tasks, its slot goes straight to a successor, so
     * that the queue never depends on a thread that may not come.
     */
    private boolean tryLeaveAbruptly(Worker worker) {
        try {
            if (!termination.isDrained(ctl.get())) {
                return launch(worker);
            }
        } catch (Throwable noSuccessor) {
            return false;
        }
        release(worker);
        return true;
    }

    private void carryOn(Worker worker, Throwable failure) {
        roster.seat(worker, Thread.currentThread());
        try {
            host.reportUncaught(failure);
        } catch (Throwable ignoredAsByTheJvm) {
            // The thread holds a slot, and must not die of its handler.
        }
    }

    private void release(Worker worker) {
        roster.unseat(worker);
        ctl.release();
    }
}
