package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.CORE_MAY_TIME_OUT;
import static org.poolproof.prover.modular.ViewPart.HAS_STOP;
import static org.poolproof.prover.modular.ViewPart.MUST_WAKE_SUBMITTERS;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STARTING;
import static org.poolproof.prover.modular.ViewPart.STOPPING;
import static org.poolproof.prover.modular.ViewPart.TASK;
import static org.poolproof.prover.modular.ViewPart.TIDY;
import static org.poolproof.prover.modular.ViewPart.TIMED_OUT;
import static org.poolproof.prover.modular.ViewPart.WORD;

import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;

/** A step of the word: a slot that is reserved or released, or a change of state. */
final class WordMove extends ViewStep {
    private final int word;

    WordMove(Semantics semantics, long before, Edge edge, int word, Semantics.Sink sink) {
        super(semantics, before, edge, sink);
        this.word = word;
    }

    @Override
    void move() {
        set(WORD, word);
        onlyIf(!focus.isOfRunningPool() || state() == RunState.RUNNING);
        if (event.value() > 0) {
            require(
                    (event.detail() & Event.AT_MOST_MAX) != 0,
                    Invariant.WITHIN_BOUND,
                    "a slot is reserved under a bound that may be above the maximum size.");
            require(
                    SLOTS.of(view) < 2,
                    Invariant.COUNT_EXACT,
                    "a thread reserves a slot while it holds one that it has reserved.");
            set(SLOTS, SLOTS.of(view) + 1);
            set(STARTING, focus.owed == Invariant.NEVER_STRANDED ? 1 : 0);
        } else if (event.value() < 0) {
            boolean keepsCore = (event.detail() & Event.AT_LEAST_CORE) != 0 || CORE_MAY_TIME_OUT.in(view);
            require(
                    keepsCore || !TIMED_OUT.in(view) || state() != RunState.RUNNING,
                    Invariant.KEEPS_CORE,
                    "a worker that has timed out may take the count below the current core size.");
            giveUpSlot();
        }
        if (state() != Debts.state(before)) {
            changeState();
        }
    }

    private void changeState() {
        if (Debts.state(before) == RunState.RUNNING) {
            set(Focus.TIDYING, MUST_WAKE_SUBMITTERS, 1);
        }
        if (state() == RunState.STOP) {
            set(Focus.WORKER, STOPPING, 1);
            set(Focus.WORKER, HAS_STOP, 1);
        } else if (state() == RunState.TIDYING) {
            require(
                    TASK.of(view) != Debts.QUEUED,
                    Invariant.FORWARD_ONLY,
                    "the pool enters TIDYING while an accepted task is queued.");
            set(TIDY, 1);
        } else if (state() == RunState.TERMINATED) {
            require(
                    TIDY.of(view) == 2,
                    Invariant.TERMINATED_ONCE,
                    "a thread enters TERMINATED without having run the hook.");
            set(TIDY, 0);
        }
    }
}
