package org.poolproof.checks.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.poolproof.checks.result.Invariant;

/**
 * What was asked of one pool and what became of each task, with the rules that follow from that alone. Any thread may
 * call it. It takes no lock, which would order the threads of a race.
 */
public abstract class TaskLedger<F extends Fate> {
    /** A way to break an invariant. */
    public enum Breach {
        LOST(Invariant.ONE_FATE),
        TWO_FATES(Invariant.ONE_FATE),
        ACCEPTED_LATE(Invariant.CLOSED_AFTER_SHUTDOWN),
        INTERRUPTED(Invariant.INTERRUPTS_RIGHT),
        TERMINATED_EARLY(Invariant.TERMINATED_ONCE),
        HOOK_NOT_ONCE(Invariant.TERMINATED_ONCE);

        public final Invariant invariant;

        Breach(Invariant invariant) {
            this.invariant = invariant;
        }
    }

    private final List<F> fates = new CopyOnWriteArrayList<>();
    private final List<Runnable> handedBack = new CopyOnWriteArrayList<>();
    private final AtomicInteger hookRuns = new AtomicInteger();
    private volatile boolean stopBegun;
    private volatile boolean stopped;
    private volatile boolean shutDown;

    protected abstract void broken(Breach breach, String sentence);

    /** Hears of each event. {@code what} is a format with one {@code %s} for each detail. */
    protected void tell(String what, Object... details) {}

    public final F add(F fate) {
        fates.add(fate);
        return fate;
    }

    public final List<F> fates() {
        return fates;
    }

    public void submissionBegins(F fate) {
        tell("submits %s", fate);
        fate.submitter = Thread.currentThread();
        fate.late = shutDown;
    }

    public void submissionReturned(F fate) {
        tell("the submission of %s returns", fate);
        fate.submitter = null;
        fate.returned = true;
        if (fate.late && fate.isAccepted()) {
            broken(
                    Breach.ACCEPTED_LATE,
                    "task " + fate + " is accepted, though it was submitted after a shutdown returned");
        }
    }

    /** A task that ran in its submission may pass its own failure on to the caller, which is no refusal. */
    public final void submissionThrew(F fate, RuntimeException thrown) {
        if (fate.ranInSubmission && thrown instanceof PlantedFailure) {
            submissionReturned(fate);
            return;
        }
        tell("the submission of %s throws", fate);
        fate.submitter = null;
        fate.refused = true;
    }

    /** A rejection handler has the task, and may run it, queue it or drop it. */
    public void handled(F fate) {
        tell("gives %s to the rejection handler", fate);
        fate.handled = true;
    }

    public void removed(F fate) {
        tell("removes %s", fate);
        fate.removed.incrementAndGet();
    }

    public void begins(F fate) {
        tell("begins %s", fate);
        if (fate.isInSubmission()) {
            fate.ranInSubmission = true;
        }
        fate.begun.incrementAndGet();
    }

    public void ends(F fate) {
        tell("ends %s", fate);
        fate.ended.incrementAndGet();
    }

    /** For the thread that runs the task. */
    public final void judgeInterrupt(F fate) {
        if (Thread.currentThread().isInterrupted() && !stopBegun) {
            broken(Breach.INTERRUPTED, "task " + fate + " is interrupted while it runs, and nobody called shutdownNow");
        }
    }

    public void shutdownReturned() {
        tell("shutdown returns");
        shutDown = true;
    }

    public void stopBegins() {
        tell("calls shutdownNow");
        stopBegun = true;
    }

    public void stopReturned(List<Runnable> queued) {
        tell("shutdownNow returns %s", new ArrayList<>(queued));
        stopped = true;
        shutDown = true;
        handedBack.addAll(queued);
    }

    /** Whether {@code shutdownNow} has returned. */
    public final boolean isStopped() {
        return stopped;
    }

    /** Whether a shutdown call of either kind has returned. */
    public final boolean isShutDown() {
        return shutDown;
    }

    public final void hookRuns() {
        tell("runs the terminated hook");
        if (hookRuns.incrementAndGet() > 1) {
            broken(Breach.HOOK_NOT_ONCE, "the terminated hook runs twice");
        }
        requireNoneRunning("the terminated hook runs while a task is running");
    }

    public final boolean hasHookRun() {
        return hookRuns.get() > 0;
    }

    /** Whether the pool accepted the task, and it has no fate that shows. */
    public final boolean isOwed(F fate) {
        return fate.isAccepted() && !fate.isDone() && timesTakenOut(fate) == 0;
    }

    /** The tasks that are owed, less the wrappers that were handed back, each of which may hide one of them. */
    public final long debt() {
        return fates.stream().filter(this::isOwed).count()
                - handedBack.stream()
                        .filter(entry -> fates.stream().noneMatch(fate -> fate.goesBy(entry)))
                        .count();
    }

    /** How often the task was handed back or removed. */
    public final long timesTakenOut(F fate) {
        return fate.removed.get() + handedBack.stream().filter(fate::goesBy).count();
    }

    /** Judges a pool that has terminated. */
    public final void close(boolean hasHook) {
        if (hasHook && !hasHookRun()) {
            broken(Breach.HOOK_NOT_ONCE, "the pool is terminated, and its hook has not run");
        }
        requireNoneRunning("the pool is terminated while a task is running");
        judgeFates();
        if (debt() > 0) {
            String lost =
                    fates.stream().filter(this::isOwed).map(Fate::toString).collect(Collectors.joining(", "));
            broken(Breach.LOST, "the pool terminates without running or handing back what it accepted: " + lost);
        }
    }

    public final void judgeFates() {
        for (F fate : fates) {
            int runs = fate.isPeriodic() ? 0 : fate.runs();
            int refusals = fate.refused ? 1 : 0;
            if (runs + timesTakenOut(fate) + refusals > 1) {
                broken(
                        Breach.TWO_FATES,
                        "task " + fate + " has two fates: runs " + runs + ", handed back or removed "
                                + timesTakenOut(fate) + ", rejected " + refusals);
            }
        }
    }

    private void requireNoneRunning(String otherwise) {
        if (fates.stream().anyMatch(fate -> fate.runs() > fate.ended.get())) {
            broken(Breach.TERMINATED_EARLY, otherwise);
        }
    }
}
