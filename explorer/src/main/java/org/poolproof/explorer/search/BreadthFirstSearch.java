package org.poolproof.explorer.search;

import java.util.function.IntConsumer;

/** Expands the states of a space level by level, within the limits, and gives the bounded search its turns meanwhile. */
abstract class BreadthFirstSearch {
    final Space space;
    final SearchLimits limits;
    final StateJudge judge;
    final Transitions transitions = new Transitions();
    private final BoundedSearch bounded;
    private final ParallelExpansion parallel;

    BreadthFirstSearch(Space space, Tactics tactics, SearchLimits limits, BoundedSearch bounded) {
        this.space = space;
        this.limits = limits;
        this.bounded = bounded;
        judge = new StateJudge(space);
        parallel = new ParallelExpansion(space, tactics, this::expansion);
    }

    /** What judges a state and follows its moves, on this cursor. Any other change comes after {@link Space#requireOwner}. */
    abstract IntConsumer expansion(Space cursor);

    abstract void beforeLevel();

    /** So many states have been expanded, and all their successors are stored. */
    abstract void afterBatch(int expanded, boolean endsLevel);

    final void sweep() {
        IntConsumer own = expansion(space);
        int levelEnd = 0;
        for (int state = 0; state < space.size(); state++) {
            if (state == levelEnd) {
                beforeLevel();
                transitions.beginLevel(state);
                levelEnd = space.size();
            }
            boolean checks = state % SearchLimits.STATES_BETWEEN_CHECKS == 0;
            if (checks) {
                checkLimits(0);
                bounded.keepUpWith(state);
            }
            transitions.beginState();
            if (!parallel.expand(state, levelEnd, transitions)) {
                own.accept(state);
            }
            if (state + 1 == levelEnd || checks) {
                space.settle(transitions);
                afterBatch(state + 1, state + 1 == levelEnd);
            }
        }
    }

    final void checkLimits(long extraBytes) {
        limits.check(space, transitions, parallel.bytes() + bounded.bytes() + extraBytes);
    }
}
