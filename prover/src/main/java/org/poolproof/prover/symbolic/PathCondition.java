package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The choices that make up one path. Each path runs from the start, and differs from the last as late as it can. */
final class PathCondition {
    /** For each choice, how many of its options are still untried. */
    private final List<Integer> untried = new ArrayList<>();

    private final Set<Formula> conditions = new LinkedHashSet<>();
    private int depth;

    /** One of {@code options} numbers, from 0. */
    int choose(int options) {
        if (depth == untried.size()) {
            untried.add(options - 1);
        }
        return options - 1 - untried.get(depth++);
    }

    /** Whether {@code condition} holds on this path. If both are open, another path takes the opposite. */
    boolean decide(Formula condition) {
        if (condition.equals(Formula.TRUE) || conditions.contains(condition)) {
            return true;
        }
        if (condition.equals(Formula.FALSE) || conditions.contains(condition.not())) {
            return false;
        }
        boolean holds = choose(2) == 0;
        conditions.add(holds ? condition : condition.not());
        return holds;
    }

    /** Limits the path to where {@code condition} holds. No path takes the opposite. */
    void restrict(Formula condition) {
        conditions.add(condition);
    }

    Formula formula() {
        return Formula.all(List.copyOf(conditions));
    }

    Set<Formula> conditions() {
        return new LinkedHashSet<>(conditions);
    }

    /** Moves to the next path, if there is one. */
    boolean advance() {
        depth = 0;
        conditions.clear();
        while (!untried.isEmpty()) {
            int left = untried.remove(untried.size() - 1);
            if (left > 0) {
                untried.add(left - 1);
                return true;
            }
        }
        return false;
    }
}
