package org.poolproof.explorer.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.poolproof.explorer.vm.Effect;

/**
 * The way to a fault that a search has met without keeping each step. A plain search that makes no write off this way
 * is small, and finds the steps. A write is known by the shapes in which it leaves the roots and its thread, since
 * neither the order of the threads nor an erased field changes those.
 */
final class Corridor {
    static final int LONG = 300;

    private final Set<Long> writes = new HashSet<>();

    /** Whether the fault is so deep that a search by levels is unlikely to reach it. */
    final boolean isLong;

    /** It moves the cursor. */
    Corridor(Space space, List<Integer> states) {
        isLong = states.size() > LONG;
        for (int state : states) {
            space.moveTo(state);
            writes.add(digest(space.current, Positions.ENDED));
            for (int shape : space.current.threadShapes()) {
                writes.add(digest(space.current, shape));
            }
        }
    }

    /** Whether this step, which is what {@code space} was last asked about, stays inside. */
    boolean admits(Space space, int thread, Effect effect) {
        if (effect.onlyReads()) {
            return true;
        }
        space.build(thread, effect);
        return writes.contains(digest(space.next, effect.ends ? Positions.ENDED : space.next.threadShape[thread]));
    }

    private static long digest(Graph graph, int threadShape) {
        long digest = ByteTable.mix(threadShape);
        for (int root = 0; root < graph.roots; root++) {
            digest = ByteTable.mix(digest + graph.shape[root] + 1);
        }
        return digest;
    }
}
