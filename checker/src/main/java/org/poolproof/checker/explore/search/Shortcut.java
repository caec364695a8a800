package org.poolproof.checker.explore.search;

import org.poolproof.checker.explore.vm.Effect;
import org.poolproof.checker.explore.vm.Part;

/**
 * Packs the successor of a step that only reads, by patching its thread's bytes. That is the case for about half of all
 * steps. It declines wherever {@link Packer} might number an object or order the threads differently than before.
 */
final class Shortcut {
    private final Graph graph;
    private final Packer packed;
    private final boolean symmetry;

    /** Objects below this number are reached from the roots, so no thread's references bear on their numbers. */
    private int anchored;

    /** {@code packed} holds the bytes that {@code graph} was unpacked from. */
    Shortcut(Graph graph, Packer packed, boolean symmetry) {
        this.graph = graph;
        this.packed = packed;
        this.symmetry = symmetry;
    }

    /** Follows each change of the graph's heap. */
    void survey() {
        int reached = graph.roots;
        for (int object = 0; object < reached; object++) {
            int arity = graph.objectShapes.arity(graph.shape[object]);
            if (arity == 1 || !symmetry || !graph.objectShapes.isUnordered(graph.shape[object])) {
                for (int i = graph.firstReference[object], end = i + arity; i < end; i++) {
                    reached = Math.max(reached, graph.references[i] + 1);
                }
            }
        }
        anchored = reached;
    }

    /** Writes the successor to {@code target} and returns its length; or returns 0 if it must be packed in full. */
    int pack(int thread, Effect effect, int[] objectOf, byte[] target) {
        if (effect.objects.length > 0 || effect.ends || effect.threads.length > 1) {
            return 0;
        }
        Part after = effect.threads[0];
        if (!keepsNumbers(thread, after.references, objectOf) || (symmetry && !keepsOrder(thread, after.shape))) {
            return 0;
        }
        int start = Packer.HEAP_NUMBER_BYTES;
        for (int earlier = 0; earlier < thread; earlier++) {
            start += lengthOf(earlier);
        }
        System.arraycopy(packed.state, 0, target, 0, start);
        int at = Packer.putNumber(target, start, after.shape);
        for (int binding : after.references) {
            target[at++] = (byte) objectOf[binding];
        }
        int rest = start + lengthOf(thread);
        System.arraycopy(packed.state, rest, target, at, packed.stateLength - rest);
        return at + packed.stateLength - rest;
    }

    /** Whether the thread begins with the same object as before, and has the same unanchored ones in the same order. */
    private boolean keepsNumbers(int thread, int[] bindings, int[] objectOf) {
        int old = graph.threadFirstReference[thread];
        int end = old + graph.threadShapes.arity(graph.threadShape[thread]);
        if (old == end || bindings.length == 0 || objectOf[bindings[0]] != graph.references[old]) {
            return false;
        }
        for (int binding : bindings) {
            if (objectOf[binding] >= anchored) {
                old = nextUnanchored(old, end);
                if (old == end || graph.references[old++] != objectOf[binding]) {
                    return false;
                }
            }
        }
        return nextUnanchored(old, end) == end;
    }

    private int nextUnanchored(int from, int end) {
        int position = from;
        while (position < end && graph.references[position] < anchored) {
            position++;
        }
        return position;
    }

    private boolean keepsOrder(int thread, int shape) {
        return (thread == 0 || graph.threadShape[thread - 1] < shape || rolesDiffer(thread - 1, thread))
                && (thread + 1 == graph.threads
                        || shape < graph.threadShape[thread + 1]
                        || rolesDiffer(thread + 1, thread));
    }

    private boolean rolesDiffer(int neighbour, int thread) {
        if (graph.threadShapes.arity(graph.threadShape[neighbour]) == 0) {
            return false;
        }
        int one = graph.references[graph.threadFirstReference[neighbour]];
        int other = graph.references[graph.threadFirstReference[thread]];
        return one != other && (one < anchored || other < anchored || graph.shape[one] != graph.shape[other]);
    }

    private int lengthOf(int thread) {
        int shape = graph.threadShape[thread];
        int numberBytes = (Integer.SIZE - Integer.numberOfLeadingZeros(shape | 1) + 6) / 7;
        return numberBytes + graph.threadShapes.arity(shape);
    }
}
