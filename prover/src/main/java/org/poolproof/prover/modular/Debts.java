package org.poolproof.prover.modular;

import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.CtlSteps;

/**
 * The debt rule. Whoever makes a state bad owes, and whoever makes it good clears every debt. So in a bad state some
 * activation owes, and if none can end or sleep while it owes, no state of rest is bad.
 */
final class Debts {
    /** The values of {@link ViewPart#TASK}. A task is late if it was queued when the pool was closed to it. */
    static final int UNBORN = 0;

    static final int ELSEWHERE = 1;
    static final int QUEUED = 2;
    static final int LATE = 3;

    /** The values of {@link ViewPart#PHASE}, from 1. A worker is bound to sleep if it will not look at the pool first. */
    static final int AWAKE = 1;

    static final int BOUND_TO_SLEEP = 2;
    static final int IN_TASK = 3;

    /** The first bit of {@link ViewPart#OWES}: a worker for the chosen task, or a wake-up for the chosen worker. */
    static final int FIRST = 1;

    private Debts() {}

    static RunState state(long view) {
        return CtlSteps.stateOf(ViewPart.WORD.of(view));
    }

    static boolean reached(long view, RunState least) {
        return state(view).compareTo(least) >= 0;
    }

    static int count(long view) {
        return ViewPart.WORD.of(view) % CtlSteps.COUNTS;
    }

    static boolean isEmpty(long view) {
        return !ViewPart.OTHERS.in(view) && ViewPart.TASK.of(view) < QUEUED;
    }

    /** The kinds of bad state that a shared state is in, a bit each. */
    static int bad(Focus focus, long view) {
        boolean stopped = reached(view, RunState.STOP);
        boolean drained = reached(view, RunState.SHUTDOWN) && isEmpty(view);
        boolean sleeps = ViewPart.PHASE.of(view) == BOUND_TO_SLEEP && !ViewPart.INTERRUPT.in(view);
        return switch (focus) {
            case SLOTS -> 0;
            case TASK ->
                ViewPart.TASK.of(view) == LATE
                        ? 4
                        : ViewPart.TASK.of(view) != QUEUED ? 0 : stopped ? 2 : count(view) == 0 ? FIRST : 0;
            case TIDYING ->
                state(view) == RunState.TERMINATED
                        ? 2 * ViewPart.WAITER.of(view)
                        : (drained || stopped) && state(view) != RunState.TIDYING && count(view) == 0 ? FIRST : 0;
            case WORKER -> drained && sleeps ? FIRST : 0;
            case SURPLUS -> ViewPart.LOWERED.in(view) && sleeps ? FIRST : 0;
            case GROWTH -> isEmpty(view) ? 0 : GrowthDebts.NEW;
        };
    }

    static String sentence(Focus focus, int owed) {
        boolean first = (owed & FIRST) != 0;
        return switch (focus) {
            case TASK ->
                first
                        ? "a task stays queued with no worker, and none is coming."
                        : "a task stays queued in a pool that is closed to it.";
            case TIDYING ->
                first
                        ? "nothing is left of a pool that has shut down, and nobody terminates it."
                        : "a thread still awaits the termination of a pool that has terminated.";
            case SURPLUS -> "a worker sleeps by limits that have been lowered, and nobody wakes it.";
            case GROWTH ->
                "in a pool that grows first, a task stays queued below the maximum size while each worker runs another.";
            default -> "a worker sleeps on the empty queue of a pool that has shut down, and nobody wakes it.";
        };
    }
}
