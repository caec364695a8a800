package org.poolproof.explorer.search;

import java.util.Arrays;

/** Finds the objects of a state that only one thread can reach. */
final class Owners {
    private static final int NOBODY = -1;
    private static final int MANY = -2;

    private final int[] owner = new int[Graph.CAPACITY];
    private final int[] pending = new int[2 * Graph.CAPACITY];
    private int count;

    /** The one thread that reaches {@code object}; negative if there is none, or more. */
    int of(int object) {
        return owner[object];
    }

    /** Returns whether some object that the roots do not lead to is reached by two threads. */
    boolean find(Graph graph) {
        Arrays.fill(owner, 0, graph.objects, NOBODY);
        for (int root = 0; root < graph.roots; root++) {
            claim(root, MANY);
        }
        spread(graph);
        boolean contested = false;
        for (int thread = 0; thread < graph.threads; thread++) {
            int first = graph.threadFirstReference[thread];
            for (int i = first; i < first + graph.threadShapes.arity(graph.threadShape[thread]); i++) {
                contested |= claim(graph.references[i], thread);
                contested |= spread(graph);
            }
        }
        return contested;
    }

    /** Returns whether another thread had it to itself. */
    private boolean claim(int object, int claimant) {
        int before = owner[object];
        if (before == MANY || before == claimant) {
            return false;
        }
        owner[object] = before == NOBODY ? claimant : MANY;
        pending[count++] = object;
        return before != NOBODY;
    }

    private boolean spread(Graph graph) {
        boolean contested = false;
        while (count > 0) {
            int object = pending[--count];
            int first = graph.firstReference[object];
            for (int i = first, end = first + graph.objectShapes.arity(graph.shape[object]); i < end; i++) {
                contested |= claim(graph.references[i], owner[object]);
            }
        }
        return contested;
    }
}
