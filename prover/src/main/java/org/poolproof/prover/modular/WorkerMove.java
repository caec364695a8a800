package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.CORE_MAY_TIME_OUT;
import static org.poolproof.prover.modular.ViewPart.FAILED_STARTS;
import static org.poolproof.prover.modular.ViewPart.FLAG;
import static org.poolproof.prover.modular.ViewPart.HAS_STOP;
import static org.poolproof.prover.modular.ViewPart.HAS_TASK;
import static org.poolproof.prover.modular.ViewPart.HAS_WORKER;
import static org.poolproof.prover.modular.ViewPart.INTERRUPT;
import static org.poolproof.prover.modular.ViewPart.LOWERED;
import static org.poolproof.prover.modular.ViewPart.NODE;
import static org.poolproof.prover.modular.ViewPart.NUDGED;
import static org.poolproof.prover.modular.ViewPart.OWES;
import static org.poolproof.prover.modular.ViewPart.PHASE;
import static org.poolproof.prover.modular.ViewPart.SHARED;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STARTING;
import static org.poolproof.prover.modular.ViewPart.STOPPING;
import static org.poolproof.prover.modular.ViewPart.THREAD;
import static org.poolproof.prover.modular.ViewPart.WALKING;

import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;
import org.poolproof.prover.automaton.Event.Kind;

/** The start of a worker; and the chosen worker's thread, flag, interrupt and knowledge of the limits. */
final class WorkerMove extends ViewStep {
    WorkerMove(Semantics semantics, long before, Edge edge, Semantics.Sink sink) {
        super(semantics, before, edge, sink);
    }

    @Override
    void move() {
        switch (event.kind()) {
            case START -> start();
            case NO_THREAD, NO_MEMORY -> {
                set(FAILED_STARTS, Math.min(FORGIVEN_FAILURES, FAILED_STARTS.of(view) + STARTING.of(view)));
                set(STARTING, 0);
                onlyIf(focus != Focus.GROWTH || FAILED_STARTS.of(view) < FORGIVEN_FAILURES);
                if (edge.started() != Automaton.NONE) {
                    sink.also(edge, NODE.set(view & SHARED, edge.started()));
                }
            }
            case CHOOSE_WORKER -> {
                onlyIf(focus.followsWorker() && !PHASE.in(view));
                set(Focus.GROWTH, FLAG, SpareFlags.UNSET);
                set(Focus.SURPLUS, LOWERED, 1);
                set(PHASE, Debts.AWAKE);
                set(HAS_WORKER, 1);
            }
            case ASSIGN -> {
                // The thread that it now has may or may not have an interrupt from before.
                set(THREAD, event.value());
                finish(INTERRUPT.set(view, THREAD.in(view) ? 1 : 0));
                set(INTERRUPT, 0);
            }
            case HAS_THREAD -> onlyIf(THREAD.in(view) == (event.value() == 1));
            case FLAG_IS, CLAIM_FLAG -> {
                onlyIf(FLAG.of(view) == event.value());
                require(
                        event.kind() == Kind.FLAG_IS || THREAD.in(view),
                        Invariant.TERMINATES,
                        "a wake-up may go to a worker that has no thread.");
                set(FLAG, event.detail());
            }
            case FLAG_IS_NOT -> onlyIf(FLAG.of(view) != event.value());
            case SET_FLAG -> set(FLAG, event.value());
            case WALK_BEGINS -> set(WALKING, THREAD.in(view) ? 1 : 0);
            case WALK_MEETS_CHOSEN -> {
                onlyIf(PHASE.in(view));
                set(WALKING, 0);
            }
            case WALK_ENDS -> onlyIf(!WALKING.in(view) || !THREAD.in(view));
            case WAIT_INTERRUPTED, CLEAR_INTERRUPT -> {
                set(NUDGED, 0);
                set(INTERRUPT, event.detail() == Event.CHOSEN ? 0 : INTERRUPT.of(view));
            }
            case WAIT_FAILS -> {
                set(NUDGED, 0);
                finish(semantics.automaton.node(NODE.of(view)).isChosen() ? INTERRUPT.set(view, 0) : view);
            }
            case INTERRUPT_CHOSEN -> {
                set(INTERRUPT, 1);
                set(STOPPING, HAS_STOP.in(view) ? 2 : STOPPING.of(view));
            }
            case INTERRUPT_MEMBER -> view = focus == Focus.WORKER ? Semantics.owing(view, 0) : view;
            case CORE_TIME_OUT_IS_ON -> set(Focus.SLOTS, CORE_MAY_TIME_OUT, 1);
            case READ_LIMITS -> set(LOWERED, 0);
            case LOWER_LIMITS -> set(Focus.SURPLUS, LOWERED, 1);
            // These change only the debts of a pool that grows first, as each step may.
            case RAISE_MAXIMUM, FINDS_MAXIMUM, FINDS_FLAG -> {}
            default -> throw new IllegalArgumentException(event.kind() + " is no move of a worker");
        }
    }

    private void start() {
        giveUpSlot();
        set(FAILED_STARTS, 0);
        long started = SLOTS.set(NODE.set(0, edge.started()), 1);
        if (event.value() == Event.CHOSEN) {
            giveUpTask();
            started = HAS_TASK.set(started, 1);
        }
        if (event.detail() == Event.CHOSEN) {
            started = HAS_WORKER.set(started, 1);
            set(HAS_WORKER, 0);
            set(PHASE, Debts.AWAKE);
            set(THREAD, THREAD.in(view) ? Event.CALLER : Event.NOBODY);
            require(
                    !semantics.sleepers.isBoundToSleep(edge.started()),
                    focus.owed,
                    "a new worker may go to sleep without a look at the pool.");
        }
        if (focus == Focus.WORKER || focus == Focus.GROWTH) {
            // The new worker will look at the pool, so what is owed is its to give.
            started = OWES.set(started, debts(view) == 0 ? 0 : Debts.bad(focus, view));
            view = Semantics.owing(view, 0);
        }
        if (!blocked) {
            sink.also(edge, started | (view & SHARED));
        }
    }
}
