package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.CORE_MAY_TIME_OUT;
import static org.poolproof.prover.modular.ViewPart.HAS_LOCK;
import static org.poolproof.prover.modular.ViewPart.HAS_STOP;
import static org.poolproof.prover.modular.ViewPart.HAS_TASK;
import static org.poolproof.prover.modular.ViewPart.HOOK_THREW;
import static org.poolproof.prover.modular.ViewPart.LOCKED;
import static org.poolproof.prover.modular.ViewPart.MUST_WAKE_SUBMITTERS;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STOPPING;
import static org.poolproof.prover.modular.ViewPart.SUBMITS;
import static org.poolproof.prover.modular.ViewPart.TASK;
import static org.poolproof.prover.modular.ViewPart.TIDY;
import static org.poolproof.prover.modular.ViewPart.WAITER;
import static org.poolproof.prover.modular.ViewPart.WALKING;

import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;

/** What a call promises from its beginning to its end, with the lock and termination. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
final class CallMove extends ViewStep {
    CallMove(Semantics semantics, long before, Edge edge, Semantics.Sink sink) {
        super(semantics, before, edge, sink);
    }

    @Override
    void move() {
        switch (event.kind()) {
            case BEGIN -> begin();
            case END -> end();
            case LEAVES_WORKER -> {
                require(!SLOTS.in(view), Invariant.COUNT_EXACT, "a slot is neither released nor handed to a worker.");
                onlyIf(focus != Focus.SLOTS);
                require(
                        false,
                        Invariant.TERMINATES,
                        "a worker stays registered with no thread to run it, and may swallow a wake-up.");
            }
            case LOCK -> {
                onlyIf(!LOCKED.in(view));
                set(LOCKED, 1);
                set(HAS_LOCK, 1);
                unpin();
            }
            case UNLOCK -> unlock();
            case AWAIT_LATCH -> awaitTermination();
            case OPEN_LATCH -> {
                require(
                        state() == RunState.TERMINATED,
                        Invariant.TERMINATES,
                        "those that await termination are woken before it.");
                set(WAITER, 0);
            }
            case PASS_LATCH -> onlyIf(state() == RunState.TERMINATED);
            case HOOK -> {
                require(
                        TIDY.of(view) == 1,
                        Invariant.TERMINATED_ONCE,
                        "a thread runs the hook twice, or without having entered TIDYING.");
                set(TIDY, 2);
            }
            case HOOK_THROWS -> set(Focus.TASK, HOOK_THREW, 1);
            case WAKE_SUBMITTERS -> set(MUST_WAKE_SUBMITTERS, 0);
            case CONTRACT_BROKEN -> onlyIf(focus == Focus.SLOTS);
            case NOTE -> {}
            case BREACH -> require(false, Invariant.values()[event.value()], event.text());
            case UNFOLLOWED -> require(false, null, event.text());
            default -> throw new IllegalArgumentException(event.kind() + " is no move of a call");
        }
    }

    private void begin() {
        if (event.detail() == Event.CHOSEN) {
            onlyIf(focus == Focus.TASK && TASK.of(view) == Debts.UNBORN);
            set(TASK, Debts.ELSEWHERE);
            set(HAS_TASK, 1);
            set(SUBMITS, isClosed() ? 2 : 1);
        }
    }

    private void end() {
        Event.Result result = Event.Result.values()[event.value()];
        Event.Entry entry = Event.Entry.values()[event.detail()];
        boolean accepts = result == Event.Result.SUCCEEDS;
        if (SUBMITS.in(view)) {
            require(
                    !accepts || SUBMITS.of(view) == 1,
                    Invariant.CLOSED_AFTER_SHUTDOWN,
                    "a submission that began after a shutdown is accepted.");
            require(
                    accepts != HAS_TASK.in(view) || HOOK_THREW.in(view),
                    Invariant.ONE_FATE,
                    accepts
                            ? "a task is accepted, and is neither queued nor given to a worker."
                            : "a submission fails, and its task may still run.");
            set(SUBMITS, 0);
            set(HAS_TASK, 0);
        }
        if (entry == Event.Entry.REQUEUE) {
            return;
        }
        require(!SLOTS.in(view), Invariant.COUNT_EXACT, "a slot is neither released nor handed to a worker.");
        require(
                !TIDY.in(view),
                Invariant.TERMINATED_ONCE,
                "a thread enters TIDYING, and does not see termination through.");
        require(!HAS_LOCK.in(view), Invariant.TERMINATES, "a thread leaves with the lock.");
        require(
                !HAS_TASK.in(view) || result == Event.Result.HANDS_BACK || HOOK_THREW.in(view),
                Invariant.ONE_FATE,
                "an accepted task is lost.");
        require(
                !MUST_WAKE_SUBMITTERS.in(view),
                Invariant.TERMINATES,
                "a shutdown leaves the blocked submitters asleep.");
        endStopping();
        if (result != Event.Result.THROWS) {
            require(
                    entry != Event.Entry.SHUTDOWN || reached(RunState.SHUTDOWN),
                    Invariant.CLOSED_AFTER_SHUTDOWN,
                    "shutdown returns, and the pool is still RUNNING.");
            require(
                    entry != Event.Entry.SHUTDOWN_NOW || (reached(RunState.STOP) && !STOPPING.in(view)),
                    Invariant.INTERRUPTS_RIGHT,
                    "shutdownNow returns before the pool has stopped its workers.");
            require(
                    entry != Event.Entry.AWAIT_TERMINATION || !accepts || state() == RunState.TERMINATED,
                    Invariant.TERMINATES,
                    "awaitTermination answers true before the pool has terminated.");
        }
        requireNoDebt();
    }

    private void unlock() {
        set(LOCKED, 0);
        set(HAS_LOCK, 0);
        set(WALKING, 0);
        set(CORE_MAY_TIME_OUT, 0);
        endStopping();
    }

    private void endStopping() {
        set(STOPPING, HAS_STOP.in(view) ? 0 : STOPPING.of(view));
        set(HAS_STOP, 0);
    }

    private void awaitTermination() {
        require(
                ViewPart.heldIn(view) == 0 && !SLOTS.in(view) && !MUST_WAKE_SUBMITTERS.in(view),
                Invariant.TERMINATES,
                "a thread awaits termination while it holds something that others need.");
        requireNoDebt();
    }
}
