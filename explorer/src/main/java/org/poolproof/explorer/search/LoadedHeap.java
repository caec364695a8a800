package org.poolproof.explorer.search;

import java.util.Arrays;

/** A stored heap, unpacked once. Hundreds of states share each heap, so the search comes back to it often. */
final class LoadedHeap {
    final int number;

    /** Objects below this number are reached from the roots, so no thread's references bear on their numbers. */
    final int anchored;

    final byte[] bytes;

    /** Where each object's bytes begin. */
    final int[] starts;

    private final int[] shapes;
    private final int[] firstReferences;
    private final int[] references;

    /** {@code graph} holds the objects that were unpacked from {@code bytes}, and no threads' references yet. */
    LoadedHeap(int number, byte[] bytes, Graph graph, boolean symmetry) {
        this.number = number;
        this.bytes = bytes;
        shapes = Arrays.copyOf(graph.shape, graph.objects);
        firstReferences = Arrays.copyOf(graph.firstReference, graph.objects);
        references = Arrays.copyOf(graph.references, graph.referenceCount);
        starts = new int[graph.objects];
        int reached = graph.roots;
        for (int object = 0, at = 0; object < graph.objects; object++) {
            int arity = graph.objectShapes.arity(shapes[object]);
            starts[object] = at;
            at += Packer.lengthOfNumber(shapes[object]) + arity;
            if (object < reached && (arity == 1 || !symmetry || !graph.objectShapes.isUnordered(shapes[object]))) {
                for (int i = firstReferences[object], end = i + arity; i < end; i++) {
                    reached = Math.max(reached, references[i] + 1);
                }
            }
        }
        anchored = reached;
    }

    /** Makes these the objects of {@code graph}. */
    void copyTo(Graph graph) {
        graph.objects = shapes.length;
        System.arraycopy(shapes, 0, graph.shape, 0, shapes.length);
        System.arraycopy(firstReferences, 0, graph.firstReference, 0, shapes.length);
        System.arraycopy(references, 0, graph.references, 0, references.length);
    }

    /** About how many bytes of memory it takes. */
    int footprint() {
        return 128 + bytes.length + Integer.BYTES * (3 * shapes.length + references.length);
    }

    int referenceCount() {
        return references.length;
    }
}
