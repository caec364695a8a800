package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.FAILED_STARTS;
import static org.poolproof.prover.modular.ViewPart.FLAG;
import static org.poolproof.prover.modular.ViewPart.HAS_PIN;
import static org.poolproof.prover.modular.ViewPart.HAS_TASK;
import static org.poolproof.prover.modular.ViewPart.HAS_WORKER;
import static org.poolproof.prover.modular.ViewPart.NODE;
import static org.poolproof.prover.modular.ViewPart.OWES;
import static org.poolproof.prover.modular.ViewPart.PHASE;
import static org.poolproof.prover.modular.ViewPart.PINNED;
import static org.poolproof.prover.modular.ViewPart.SHARED;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STARTING;
import static org.poolproof.prover.modular.ViewPart.TIMED_OUT;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;

/** What one edge does to one view, and which invariant it breaks, if any. Each subclass has the moves of one subject. */
abstract class ViewStep {
    static final int FORGIVEN_FAILURES = 3;

    final Semantics semantics;
    final Focus focus;
    final long before;
    final Edge edge;
    final Event event;
    final Semantics.Sink sink;
    long view;
    boolean blocked;

    ViewStep(Semantics semantics, long before, Edge edge, Semantics.Sink sink) {
        this.semantics = semantics;
        this.before = before;
        this.edge = edge;
        this.sink = sink;
        focus = semantics.focus;
        event = edge.event();
        view = focus == Focus.GROWTH ? OWES.set(before, GrowthDebts.after(event, before, semantics.spare)) : before;
    }

    /** Changes {@link #view}. Any other view that the step may lead to it gives to {@link #finish} itself. */
    abstract void move();

    void make() {
        move();
        finish(view);
    }

    RunState state() {
        return Debts.state(view);
    }

    boolean reached(RunState least) {
        return Debts.reached(view, least);
    }

    void set(ViewPart part, int value) {
        view = part.set(view, value);
    }

    /** For a ghost that only one focus needs. */
    void set(Focus needs, ViewPart part, int value) {
        set(part, focus == needs ? value : 0);
    }

    void onlyIf(boolean condition) {
        blocked |= !condition;
    }

    void require(boolean condition, @Nullable Invariant invariant, String sentence) {
        if (!blocked && !condition) {
            sink.fail(edge, invariant, sentence);
            blocked = true;
        }
    }

    /** Settles the debts of a step that may be taken, and passes it on. */
    void finish(long after) {
        if (blocked) {
            return;
        }
        long next = after;
        if (HAS_WORKER.in(next)
                && (edge.next() == Automaton.NONE
                        || !semantics.automaton.node(edge.next()).hasChosen())) {
            // The chosen worker is gone for good, so another may be chosen.
            if (semantics.spare.contains(FLAG.of(next))) {
                sink.fail(edge, focus.owed, "a worker that is gone may still be counted as spare.");
                return;
            }
            next = HAS_WORKER.set(PHASE.set(FLAG.set(next, 0), 0), 0);
        }
        if (edge.next() == Automaton.NONE) {
            next &= SHARED;
        } else {
            next = NODE.set(next, edge.next());
            if (HAS_WORKER.in(next) && PHASE.of(next) != Debts.IN_TASK) {
                boolean sleeps = semantics.automaton.node(edge.next()).isChosen()
                        && SLOTS.in(next)
                        && semantics.sleepers.isBoundToSleep(edge.next());
                next = PHASE.set(next, sleeps ? Debts.BOUND_TO_SLEEP : Debts.AWAKE);
            }
            next = Semantics.owing(next, debts(next));
        }
        if (Semantics.isPossible(next)) {
            sink.step(edge, next);
        }
    }

    int debts(long after) {
        return Debts.bad(focus, after) & (OWES.of(after) | ~Debts.bad(focus, before));
    }

    void requireNoDebt() {
        int owed = debts(view) & ~(FAILED_STARTS.of(view) == FORGIVEN_FAILURES ? Debts.FIRST : 0);
        require(owed == 0, focus.owed, Debts.sentence(focus, owed));
    }

    void giveUpSlot() {
        require(
                SLOTS.of(view) > ViewPart.IN_TASK.of(view),
                Invariant.COUNT_EXACT,
                "a thread releases or hands on a slot that it does not hold.");
        set(SLOTS, Math.max(0, SLOTS.of(view) - 1));
        set(STARTING, 0);
        if (!SLOTS.in(view)) {
            set(TIMED_OUT, 0);
            unpin();
        }
    }

    void giveUpTask() {
        require(HAS_TASK.in(view), Invariant.ONE_FATE, "a task is run or passed on by a thread that no longer has it.");
        set(HAS_TASK, 0);
    }

    void unpin() {
        set(PINNED, HAS_PIN.in(view) ? 0 : PINNED.of(view));
        set(HAS_PIN, 0);
    }

    /** Only a task that is running may queue itself again in SHUTDOWN. */
    boolean isClosed() {
        return reached(ViewPart.IN_TASK.in(view) ? RunState.STOP : RunState.SHUTDOWN);
    }
}
