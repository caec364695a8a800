package org.poolproof.lincheck;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;

/** What became of one task. */
final class Fate {
    private final String name;
    private final RaceLedger ledger;

    /** Null unless the submission is under way. */
    private @Nullable Thread submitter;

    private boolean late;
    private boolean accepted;
    private boolean refused;
    private boolean wentToHandler;
    private int takenOut;
    private int begun;
    private int ended;

    Fate(String name, RaceLedger ledger) {
        this.name = name;
        this.ledger = ledger;
    }

    String name() {
        return name;
    }

    void submissionBegins() {
        ledger.tell("submits %s", name);
        submitter = Thread.currentThread();
        late = ledger.isShutDown();
    }

    void submissionReturned() {
        submitter = null;
        ledger.tell("the submission of %s returns", name);
        accepted = !wentToHandler;
        ledger.require(
                !(accepted && late),
                Invariant.CLOSED_AFTER_SHUTDOWN,
                "task " + name + " is accepted, though it was submitted after a shutdown returned");
    }

    void submissionThrew() {
        submitter = null;
        ledger.tell("the submission of %s throws", name);
        refused = true;
        ledger.reached(Situation.REJECTED);
    }

    /** A user's rejection handler may run the task, queue it or drop it. */
    void handlerCalled() {
        if (isInSubmission()) {
            ledger.tell("gives %s to the rejection handler", name);
            wentToHandler = true;
            ledger.reached(Situation.REJECTED);
        }
    }

    private boolean isInSubmission() {
        return Thread.currentThread().equals(submitter);
    }

    void takenOut(Situation how) {
        takenOut++;
        ledger.reached(how);
    }

    void begins() {
        ledger.tell("begins %s", name);
        begun++;
        ledger.reached(Situation.RAN);
    }

    void ends() {
        ledger.tell("ends %s", name);
        ended++;
        if (ledger.isShutDown()) {
            ledger.reached(Situation.RAN_AFTER_SHUTDOWN);
        }
        if (Thread.currentThread().isInterrupted()) {
            ledger.reached(Situation.INTERRUPTED);
            ledger.require(
                    ledger.hasStopBegun(),
                    Invariant.INTERRUPTS_RIGHT,
                    "task " + name + " is interrupted while it runs, and nobody called shutdownNow");
        } else if (!isInSubmission()) {
            ledger.require(
                    !ledger.isStopped(),
                    Invariant.INTERRUPTS_RIGHT,
                    "task " + name + " runs on after shutdownNow returned, and is not interrupted");
        }
    }

    boolean isAccepted() {
        return accepted;
    }

    boolean hasBegun() {
        return begun > 0;
    }

    boolean isRunning() {
        return begun > ended;
    }

    /** Whether the pool has accepted the task and has yet to be done with it. */
    boolean isOwed() {
        return accepted && ended == 0 && takenOut == 0;
    }

    void judge() {
        ledger.require(
                begun + takenOut + (refused ? 1 : 0) <= 1,
                Invariant.ONE_FATE,
                "task " + name + " has two fates: runs " + begun + ", handed back or removed " + takenOut
                        + ", rejected " + (refused ? 1 : 0));
    }
}
