package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.FAILED_STARTS;
import static org.poolproof.prover.modular.ViewPart.HAS_LOCK;
import static org.poolproof.prover.modular.ViewPart.HAS_PIN;
import static org.poolproof.prover.modular.ViewPart.HAS_TASK;
import static org.poolproof.prover.modular.ViewPart.HAS_WORKER;
import static org.poolproof.prover.modular.ViewPart.INTERRUPT;
import static org.poolproof.prover.modular.ViewPart.NUDGED;
import static org.poolproof.prover.modular.ViewPart.OTHERS;
import static org.poolproof.prover.modular.ViewPart.PHASE;
import static org.poolproof.prover.modular.ViewPart.PINNED;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STARTING;
import static org.poolproof.prover.modular.ViewPart.SUBMITS;
import static org.poolproof.prover.modular.ViewPart.TASK;
import static org.poolproof.prover.modular.ViewPart.TIMED_OUT;

import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;
import org.poolproof.prover.automaton.Event.Kind;

/** The way of a task through the queue, and the waits and runs of those who take it. */
final class TaskMove extends ViewStep {
    TaskMove(Semantics semantics, long before, Edge edge, Semantics.Sink sink) {
        super(semantics, before, edge, sink);
    }

    @Override
    void move() {
        boolean chosen = event.value() == Event.CHOSEN;
        switch (event.kind()) {
            case EMPTY -> onlyIf(Debts.isEmpty(view));
            case NOT_EMPTY -> onlyIf(!focus.followsQueue() || !Debts.isEmpty(view));
            case OFFER -> offer(chosen);
            case TAKE, TAKE_BACK, REMOVE -> take(chosen);
            case GONE -> onlyIf(!chosen || TASK.of(view) < Debts.QUEUED);
            case DRAIN_BEGINS ->
                require(
                        !HAS_TASK.in(view),
                        Invariant.ONE_FATE,
                        "the tasks that a drain took are lost in a second one.");
            case DRAIN -> {
                set(OTHERS, 0);
                if (TASK.of(view) >= Debts.QUEUED) {
                    take(true);
                }
            }
            case RUN -> run(chosen);
            case RUN_ENDS -> {
                restIfTaskNeverEnds();
                set(ViewPart.IN_TASK, 0);
                set(NUDGED, 0);
                if (HAS_WORKER.in(before) && PHASE.of(before) == Debts.IN_TASK) {
                    // The task may have used up its interrupt.
                    set(PHASE, Debts.AWAKE);
                    finish(INTERRUPT.set(view, 0));
                }
            }
            case WAIT -> work("waits for a task");
            case TIME_OUT -> set(Focus.SLOTS, TIMED_OUT, 1);
            default -> throw new IllegalArgumentException(event.kind() + " is no move of a task");
        }
    }

    private void offer(boolean chosen) {
        if (!chosen) {
            set(OTHERS, focus.followsQueue() ? 1 : 0);
            return;
        }
        giveUpTask();
        require(
                SUBMITS.of(view) != 2,
                Invariant.CLOSED_AFTER_SHUTDOWN,
                "a submission that began after a shutdown is queued.");
        set(TASK, isClosed() ? Debts.LATE : Debts.QUEUED);
        if (state() == RunState.SHUTDOWN && !isClosed()) {
            set(PINNED, 1);
            set(HAS_PIN, 1);
        }
    }

    private void take(boolean chosen) {
        set(TIMED_OUT, 0);
        if (chosen) {
            onlyIf(TASK.of(view) >= Debts.QUEUED);
            set(TASK, Debts.ELSEWHERE);
            set(HAS_TASK, event.kind() == Kind.REMOVE ? 0 : 1);
        } else if (focus.followsQueue()) {
            onlyIf(OTHERS.in(view));
            finish(OTHERS.set(view, 0));
        }
    }

    private void work(String deed) {
        require(SLOTS.in(view), Invariant.COUNT_EXACT, "a thread " + deed + " without a slot.");
        if (focus != Focus.SLOTS) {
            require(
                    event.detail() >= 0,
                    Invariant.INTERRUPTS_RIGHT,
                    "a thread " + deed + " while it is not registered, so no interrupt can reach it.");
            require(!HAS_LOCK.in(view), Invariant.TERMINATES, "a thread " + deed + " while it holds the lock.");
            require(!HAS_TASK.in(view), Invariant.ONE_FATE, "an accepted task is lost.");
        }
        set(STARTING, 0);
        set(FAILED_STARTS, 0);
    }

    private void run(boolean chosen) {
        if (chosen) {
            giveUpTask();
        }
        work("runs a task");
        restIfTaskNeverEnds();
        set(ViewPart.IN_TASK, 1);
        set(PHASE, event.detail() == Event.CHOSEN ? Debts.IN_TASK : PHASE.of(view));
    }

    private void restIfTaskNeverEnds() {
        if (focus == Focus.GROWTH) {
            requireNoDebt();
        }
    }
}
