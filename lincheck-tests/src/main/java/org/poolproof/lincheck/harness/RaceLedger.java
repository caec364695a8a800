package org.poolproof.lincheck.harness;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.ledger.Fate;
import org.poolproof.checks.ledger.PlantedFailure;
import org.poolproof.checks.ledger.TaskLedger;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.Trace;

/**
 * What happened in one invocation of a race, and the first promise that it broke. Lincheck runs one thread at a time,
 * so this class and the rest of the bookkeeping need no locks.
 */
public final class RaceLedger extends TaskLedger<ScriptedTask> {
    /** A broken promise; or, with none, a reason why the race cannot be judged. */
    record Complaint(@Nullable Property promise, String sentence) {}

    /** An event that is put into words only if it is needed. */
    private record Told(String thread, String what, List<Object> details) {}

    private static RaceLedger current = new RaceLedger();

    private final Thread director = Thread.currentThread();
    private final Set<Situation> situations = EnumSet.noneOf(Situation.class);

    private final List<Told> story = new ArrayList<>();
    private int uncaught;
    private @Nullable Complaint complaint;
    private Complaint ifItHangs = new Complaint(Invariant.TERMINATES, "a call of the pool never returns");
    private boolean waitedWithTimeLimit;
    private boolean playedOut;

    /** Starts the ledger of a new invocation. */
    static RaceLedger open() {
        current = new RaceLedger();
        return current;
    }

    static RaceLedger current() {
        return current;
    }

    /** Adds to the story, up to the first complaint.  */
    @Override
    public void tell(String what, Object... details) {
        if (complaint == null) {
            Thread thread = Thread.currentThread();
            story.add(new Told(thread.equals(director) ? "director" : thread.getName(), what, List.of(details)));
        }
    }

    List<Trace.Step> story() {
        return story.stream()
                .map(told -> Trace.Step.of(
                        told.thread(), told.what().formatted(told.details().toArray()), null, ""))
                .toList();
    }

    public void reached(Situation situation) {
        situations.add(situation);
    }

    public boolean hasReached(Situation situation) {
        return situations.contains(situation);
    }

    Set<Situation> situations() {
        for (Fate fate : fates()) {
            if (fate.hasBegun()) {
                reached(Situation.RAN);
            }
            if (fate.isRefused() || fate.isHandled()) {
                reached(Situation.REJECTED);
            }
        }
        return situations;
    }

    public void require(boolean kept, @Nullable Property promise, String otherwise) {
        if (!kept && complaint == null) {
            complaint = new Complaint(promise, otherwise);
        }
    }

    public void requireEqual(Object expected, Object actual, Property promise, String what) {
        require(expected.equals(actual), promise, what + " is " + actual + ", and should be " + expected);
    }

    /** Records an exception that no promise allows. A class that cannot be loaded says nothing about the pool. */
    void surprised(Throwable thrown) {
        require(
                false,
                thrown instanceof LinkageError ? null : GeneralProperty.AS_DOCUMENTED,
                "the pool throws " + thrown);
    }

    @Nullable
    Complaint complaint() {
        return complaint;
    }

    void playedOut() {
        playedOut = true;
    }

    /** Whether the script ran to its end with no complaint. */
    boolean endedWell() {
        require(playedOut, null, "the script ended early");
        return complaint == null;
    }

    /** Says what it means if no thread can go on from here. */
    public void expect(@Nullable Property promise, String otherwise) {
        ifItHangs = new Complaint(promise, otherwise);
    }

    Complaint ifItHangs() {
        return ifItHangs;
    }

    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    void parked(boolean withTimeLimit) {
        Thread thread = Thread.currentThread();
        if (thread != director) {
            reached(Situation.SLEPT);
        }
        waitedWithTimeLimit |=
                withTimeLimit && thread != director && !thread.getName().startsWith(ThreadTable.RACER);
    }

    /** Whether a thread of the pool began a timed wait, which under Lincheck never expires. */
    boolean waitedWithTimeLimit() {
        return waitedWithTimeLimit;
    }

    @Override
    protected void broken(Breach breach, String sentence) {
        require(false, breach.invariant, sentence);
    }

    /** Is here since Lincheck would follow the constructor. */
    ScriptedTask newTask(String name, Waiting waiting, Runnable body) {
        return add(new ScriptedTask(name, this, waiting, body));
    }

    /** The pool's own rejection handler has the task that this thread is submitting. */
    void handlerCalled() {
        fates().stream().filter(Fate::isInSubmission).forEach(this::handled);
    }

    @Override
    public void ends(ScriptedTask task) {
        super.ends(task);
        if (isShutDown()) {
            reached(Situation.RAN_AFTER_SHUTDOWN);
        }
        judgeInterrupt(task);
        if (Thread.currentThread().isInterrupted()) {
            reached(Situation.INTERRUPTED);
        } else if (isStopped() && !task.isInSubmission()) {
            require(
                    false,
                    Invariant.INTERRUPTS_RIGHT,
                    "task " + task + " runs on after shutdownNow returned, and is not interrupted");
        }
    }

    /** Whether every accepted task has ended or been taken out of the pool. */
    boolean isSettled() {
        return debt() <= 0;
    }

    /** An exception ended a thread of the pool, or was given to that thread's handler. */
    void uncaught(Throwable thrown) {
        if (thrown instanceof PlantedFailure) {
            tell("reports the exception");
            uncaught++;
        } else {
            surprised(thrown);
        }
    }

    public int uncaught() {
        return uncaught;
    }
}
