package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.Debts.AWAKE;
import static org.poolproof.prover.modular.Debts.FIRST;
import static org.poolproof.prover.modular.Debts.bad;
import static org.poolproof.prover.modular.Debts.count;
import static org.poolproof.prover.modular.Debts.isEmpty;
import static org.poolproof.prover.modular.Debts.reached;
import static org.poolproof.prover.modular.Debts.sentence;
import static org.poolproof.prover.modular.ViewPart.HAS_LOCK;
import static org.poolproof.prover.modular.ViewPart.HAS_PIN;
import static org.poolproof.prover.modular.ViewPart.HAS_WORKER;
import static org.poolproof.prover.modular.ViewPart.INTERRUPT;
import static org.poolproof.prover.modular.ViewPart.NODE;
import static org.poolproof.prover.modular.ViewPart.NUDGED;
import static org.poolproof.prover.modular.ViewPart.OWES;
import static org.poolproof.prover.modular.ViewPart.PHASE;
import static org.poolproof.prover.modular.ViewPart.PINNED;
import static org.poolproof.prover.modular.ViewPart.SHARED;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STOPPING;
import static org.poolproof.prover.modular.ViewPart.WAITER;
import static org.poolproof.prover.modular.ViewPart.WORD;
import static org.poolproof.prover.modular.ViewPart.heldIn;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.CtlSteps;

/** How a view changes, by its activation's own steps and by those of others, and which steps break an invariant. */
public final class Semantics {
    /** Takes what follows a view. */
    interface Sink {
        /** The activation's own step. {@code view} is at {@link Automaton#OUTSIDE} if it has ended. */
        void step(Edge edge, long view);

        /** A view that changes nothing shared: that of a thread that was started, or of one that took over a debt. */
        void also(@Nullable Edge edge, long view);

        /** {@code invariant} is null if the step cannot be followed. */
        void fail(@Nullable Edge edge, @Nullable Invariant invariant, String sentence);
    }

    final Automaton automaton;
    final Focus focus;
    final Sleepers sleepers;
    final SpareFlags spare;

    public Semantics(Automaton automaton, Focus focus) {
        this.automaton = automaton;
        this.focus = focus;
        sleepers = new Sleepers(automaton, focus);
        spare = focus == Focus.GROWTH ? new SpareFlags(automaton) : new SpareFlags();
    }

    /** A thread outside core, a new pool, and nothing chosen. */
    long firstView() {
        return WAITER.set(0, focus == Focus.TIDYING ? 1 : 0);
    }

    /** The count covers the slots that are known to be held. This is {@code count-exact}, as the hypothesis. */
    static boolean isPossible(long view) {
        boolean other = (PINNED.in(view) && !HAS_PIN.in(view)) || (PHASE.of(view) > AWAKE && !HAS_WORKER.in(view));
        return count(view) >= Math.min(CtlSteps.MANY, SLOTS.of(view) + (other ? 1 : 0));
    }

    /** A step to {@code shared} by an activation that held {@code held}, as a change: one long for both. */
    static long change(long before, long after) {
        return (after & SHARED) | ((long) heldIn(before) << HAS_LOCK.shift());
    }

    /** The view after another activation's change; or -1 if no other can make it while this one is as it is. */
    long interfere(long view, long change) {
        long next = (view & ~SHARED) | (change & SHARED);
        if ((heldIn(view) & (change >>> HAS_LOCK.shift())) != 0 || !isPossible(next)) {
            return -1;
        }
        return owing(next, OWES.in(view) ? OWES.of(view) & bad(focus, next) : 0);
    }

    static long owing(long view, int debts) {
        return OWES.set(debts == 0 ? NUDGED.set(view, 0) : view, debts);
    }

    void steps(long view, Sink sink) {
        Automaton.Node node = automaton.node(NODE.of(view));
        if (node.waits() && OWES.in(view) && isEmpty(view) && !NUDGED.in(view)) {
            sink.fail(null, focus.owed, sentence(focus, OWES.of(view)));
            return;
        }
        if (focus == Focus.WORKER) {
            if (PHASE.of(view) == Debts.IN_TASK
                    && !STOPPING.in(view)
                    && INTERRUPT.in(view) != reached(view, RunState.STOP)) {
                sink.fail(
                        null,
                        Invariant.INTERRUPTS_RIGHT,
                        INTERRUPT.in(view)
                                ? "the pool interrupts a running task before STOP."
                                : "a task runs uninterrupted after shutdownNow.");
                return;
            }
            if (node.hasMember() && bad(focus, view) != 0 && !node.isChosen()) {
                // Whoever interrupts another worker hands it the debt, and this may be that worker.
                sink.also(null, NUDGED.set(OWES.set(view, FIRST), node.isMember() ? 1 : 0));
            }
        }
        if (HAS_WORKER.in(view) && spare.contains(ViewPart.FLAG.of(view))) {
            // Whoever finds a spare worker hands it the debt, and this may be that worker.
            sink.also(null, owing(view, bad(focus, view)));
        }
        for (Edge edge : automaton.edges(NODE.of(view))) {
            switch (edge.event().kind().subject) {
                case CALL -> new CallMove(this, view, edge, sink).make();
                case TASK -> new TaskMove(this, view, edge, sink).make();
                case WORKER -> new WorkerMove(this, view, edge, sink).make();
                case WORD -> {
                    for (int words = edge.event().words().get(WORD.of(view)); words != 0; words &= words - 1) {
                        new WordMove(this, view, edge, Integer.numberOfTrailingZeros(words), sink).make();
                    }
                }
            }
        }
    }
}
