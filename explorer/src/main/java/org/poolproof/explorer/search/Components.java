package org.poolproof.explorer.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds the strongly connected components that hold a cycle of certain moves (Tarjan's algorithm, with a loop). */
final class Components {
    /** What a search needs for each state, beside the graph. */
    static final int BYTES_A_STATE = Integer.BYTES;

    private static final int UNSEEN = 0;
    private static final int FINISHED = Integer.MAX_VALUE;

    private final Transitions transitions;
    private final Consumer<int[]> found;

    /** The lowest position on {@link #open}, counted from 1, that a state is known to reach. */
    private final int[] lowest;

    private final IntList open = new IntList();

    /** For each state on the current path: the state, its position on {@link #open}, and its next move. */
    private final IntList path = new IntList();

    private Components(Transitions transitions, int states, Consumer<int[]> found) {
        this.transitions = transitions;
        this.found = found;
        lowest = new int[states];
    }

    static void forEach(Transitions transitions, int states, Consumer<int[]> found) {
        Components components = new Components(transitions, states, found);
        // From the deepest state up, nearly every move leads to one that is finished already.
        for (int state = states - 1; state >= 0; state--) {
            if (components.lowest[state] == UNSEEN) {
                components.explore(state);
            }
        }
    }

    /** The same for the graph of only these states. */
    static void forEachAmong(Transitions transitions, Set<Integer> states, Consumer<int[]> found) {
        List<Integer> members = List.copyOf(states);
        Map<Integer, Integer> positions = new HashMap<>();
        members.forEach(state -> positions.put(state, positions.size()));
        Transitions among = new Transitions();
        for (int state : members) {
            among.beginState();
            for (int ordinal = 0; ordinal < transitions.moves(state); ordinal++) {
                Integer target = positions.get(transitions.certainTarget(state, ordinal));
                if (target != null) {
                    among.resolve(among.reserve(false), target);
                }
            }
        }
        forEach(
                among,
                members.size(),
                part -> found.accept(IntStream.of(part).map(members::get).toArray()));
    }

    private void explore(int start) {
        enter(start);
        while (path.size() > 0) {
            int top = path.size() - 1;
            int state = path.get(top - 2);
            int unseen = -1;
            int ordinal = path.get(top);
            for (int moves = transitions.moves(state); ordinal < moves && unseen < 0; ) {
                int target = transitions.certainTarget(state, ordinal);
                // A search that was cut short has moves to states that it never expanded.
                target = target < lowest.length ? target : -1;
                if (target >= 0 && lowest[target] == UNSEEN) {
                    unseen = target;
                } else {
                    lowest[state] = target < 0 ? lowest[state] : Math.min(lowest[state], lowest[target]);
                    ordinal++;
                }
            }
            path.set(top, ordinal);
            if (unseen >= 0) {
                enter(unseen);
            } else {
                leave();
            }
        }
    }

    private void enter(int state) {
        open.add(state);
        lowest[state] = open.size();
        path.add(state);
        path.add(open.size());
        path.add(0);
    }

    private void leave() {
        path.removeLast();
        int position = path.removeLast();
        int state = path.removeLast();
        if (lowest[state] < position) {
            return;
        }
        if (open.size() == position && !loopsToItself(state)) {
            lowest[open.removeLast()] = FINISHED;
            return;
        }
        int[] members = new int[open.size() - position + 1];
        for (int i = 0; i < members.length; i++) {
            members[i] = open.removeLast();
            lowest[members[i]] = FINISHED;
        }
        found.accept(members);
    }

    private boolean loopsToItself(int state) {
        for (int ordinal = transitions.moves(state) - 1; ordinal >= 0; ordinal--) {
            if (transitions.certainTarget(state, ordinal) == state) {
                return true;
            }
        }
        return false;
    }
}
