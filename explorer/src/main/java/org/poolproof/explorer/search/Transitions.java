package org.poolproof.explorer.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Where each {@link Move} leads, for the states expanded so far. States are expanded in breadth-first order. */
final class Transitions {
    /** The target of each move, complemented if the move is optional. */
    private final IntList targets = new IntList();

    private final IntList firstMove = new IntList();
    private final IntList firstOfLevel = new IntList();

    void beginLevel(int state) {
        firstOfLevel.add(state);
    }

    void beginState() {
        firstMove.add(targets.size());
    }

    /** Adds a move whose target is still to be {@link #resolve}d, and returns its number. */
    int reserve(boolean optional) {
        targets.add(optional ? ~0 : 0);
        return targets.size() - 1;
    }

    void resolve(int move, int target) {
        targets.set(move, targets.get(move) ^ target);
    }

    /** Keeps the place of a move that leads nowhere. No cycle counts an optional move, and no path needs one to 0. */
    void addDeadEnd() {
        targets.add(~0);
    }

    int count() {
        return targets.size();
    }

    /** How many states have had their expansion begun. */
    int states() {
        return firstMove.size();
    }

    int depth() {
        return Math.max(0, firstOfLevel.size() - 1);
    }

    int moves(int state) {
        return (state + 1 < firstMove.size() ? firstMove.get(state + 1) : targets.size()) - firstMove.get(state);
    }

    /** Where a move leads; negative if it is optional. */
    int certainTarget(int state, int ordinal) {
        return targets.get(firstMove.get(state) + ordinal);
    }

    /** Where a move leads, optional or not. */
    int target(int state, int ordinal) {
        int target = certainTarget(state, ordinal);
        return target < 0 ? ~target : target;
    }

    /** A shortest way from the first state to {@code goal}, whose expansion has begun. */
    List<Move> pathTo(int goal) {
        Deque<Move> path = new ArrayDeque<>();
        int state = goal;
        for (int level = depth(); level > 0; level--) {
            if (state >= firstOfLevel.get(level)) {
                path.addFirst(moveTo(state, firstOfLevel.get(level - 1)));
                state = path.getFirst().state();
            }
        }
        return new ArrayList<>(path);
    }

    private Move moveTo(int goal, int firstCandidate) {
        for (int state = firstCandidate; ; state++) {
            for (int ordinal = 0; ordinal < moves(state); ordinal++) {
                if (target(state, ordinal) == goal) {
                    return new Move(state, ordinal);
                }
            }
        }
    }

    long bytes() {
        return targets.bytes() + firstMove.bytes();
    }
}
