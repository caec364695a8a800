package org.poolproof.explorer.search;

import org.poolproof.explorer.vm.Machine;

/** What ends a search before its time. Each check throws a {@link LimitReached}. */
final class SearchLimits {
    static final int STATES_BETWEEN_CHECKS = 64;

    private static final int MAX_TRANSITIONS = Integer.MAX_VALUE - (1 << 24);
    private static final int MAX_THREAD_SHAPES = 1 << 20;

    private final Machine machine;
    final Watch watch;
    private long states;

    SearchLimits(Machine machine, Watch watch) {
        this.machine = machine;
        this.watch = watch;
    }

    /** For a search that keeps its moves, and will look for cycles. */
    void check(Space space, Transitions transitions, long extraBytes) {
        long cycles = (long) Components.BYTES_A_STATE * space.size();
        check(space, space.size(), transitions.depth(), transitions.bytes() + cycles + extraBytes);
        if (transitions.count() > MAX_TRANSITIONS) {
            throw tableIsFull();
        }
    }

    void check(Space space, long states, int depth, long extraBytes) {
        this.states = states;
        String objection = watch.objection(states, depth, space.bytes() + space.headroom() + extraBytes);
        if (objection != null) {
            throw LimitReached.ofMeans(objection);
        }
        if (machine.threadShapes().size() > MAX_THREAD_SHAPES) {
            throw new LimitReached("threads take over a million different values, as a counter without a bound does");
        }
        if (space.isNearlyFull()) {
            throw tableIsFull();
        }
    }

    /** How many states the latest search had at its latest check. */
    long states() {
        return states;
    }

    static LimitReached tooManyStates() {
        return LimitReached.ofMeans("it reached the limit of --max-states");
    }

    private static LimitReached tableIsFull() {
        return LimitReached.ofMeans("it filled the largest table of states that the explorer can address");
    }
}
