package org.poolproof.explorer.search;

import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Part;
import org.poolproof.explorer.vm.ShapeTable;

/**
 * Packs the successor of a step that moves no reference in the heap, by patching the bytes of the state before it. That
 * is the case for about four steps in five. It declines wherever {@link Packer} might number an object or order the
 * threads differently than before.
 */
final class Shortcut {
    private final Graph graph;
    private final Packer packed;
    private final boolean symmetry;

    /** {@code packed} holds the bytes that the threads of {@code graph} were unpacked from. */
    Shortcut(Graph graph, Packer packed, boolean symmetry) {
        this.graph = graph;
        this.packed = packed;
        this.symmetry = symmetry;
    }

    /**
     * Writes the successor's bytes to {@code target}: those of the heap only if the step changed an object. Returns
     * false if it must be packed in full.
     */
    boolean pack(LoadedHeap heap, int thread, Effect effect, int[] objectOf, Packer target) {
        if (effect.created > 0 || effect.changesTime || effect.ends || effect.threads.length > 1) {
            return false;
        }
        for (Part object : effect.objects) {
            if (objectOf[object.binding] >= heap.anchored || !changesOnlyValues(object, objectOf)) {
                return false;
            }
        }
        Part after = effect.threads[0];
        if (!keepsNumbers(thread, after.references, objectOf, heap.anchored)
                || (symmetry && !keepsOrder(thread, after.shape, heap.anchored))) {
            return false;
        }
        patchThread(thread, after, objectOf, target);
        if (effect.objects.length > 0) {
            patchHeap(heap, effect.objects, objectOf, target);
        }
        return true;
    }

    private void patchThread(int thread, Part after, int[] objectOf, Packer target) {
        int start = Packer.HEAP_NUMBER_BYTES;
        for (int earlier = 0; earlier < thread; earlier++) {
            start += lengthOf(earlier);
        }
        System.arraycopy(packed.state, 0, target.state, 0, start);
        int at = Packer.putNumber(target.state, start, after.shape);
        for (int binding : after.references) {
            target.state[at++] = (byte) objectOf[binding];
        }
        int rest = start + lengthOf(thread);
        System.arraycopy(packed.state, rest, target.state, at, packed.stateLength - rest);
        target.stateLength = at + packed.stateLength - rest;
    }

    /** Replaces the shapes of the changed objects, in the order of their numbers. */
    private void patchHeap(LoadedHeap heap, Part[] changes, int[] objectOf, Packer target) {
        int from = 0;
        int at = 0;
        for (int done = 0, last = -1; done < changes.length; done++) {
            int object = Integer.MAX_VALUE;
            int shape = 0;
            for (Part change : changes) {
                if (objectOf[change.binding] > last && objectOf[change.binding] < object) {
                    object = objectOf[change.binding];
                    shape = change.shape;
                }
            }
            int between = heap.starts[object] - from;
            System.arraycopy(heap.bytes, from, target.heap, at, between);
            at = Packer.putNumber(target.heap, at + between, shape);
            from = heap.starts[object] + Packer.lengthOfNumber(graph.shape[object]);
            last = object;
        }
        System.arraycopy(heap.bytes, from, target.heap, at, heap.bytes.length - from);
        target.heapLength = at + heap.bytes.length - from;
    }

    private boolean changesOnlyValues(Part change, int[] objectOf) {
        int object = objectOf[change.binding];
        ShapeTable shapes = graph.objectShapes;
        if (change.references.length != shapes.arity(graph.shape[object])
                || shapes.isUnordered(change.shape) != shapes.isUnordered(graph.shape[object])) {
            return false;
        }
        int old = graph.firstReference[object];
        for (int binding : change.references) {
            if (graph.references[old++] != objectOf[binding]) {
                return false;
            }
        }
        return true;
    }

    /** Whether the thread begins with the same object as before, and has the same unanchored ones in the same order. */
    private boolean keepsNumbers(int thread, int[] bindings, int[] objectOf, int anchored) {
        int old = graph.threadFirstReference[thread];
        int end = old + graph.threadShapes.arity(graph.threadShape[thread]);
        if (old == end || bindings.length == 0 || objectOf[bindings[0]] != graph.references[old]) {
            return false;
        }
        for (int binding : bindings) {
            if (objectOf[binding] >= anchored) {
                old = nextUnanchored(old, end, anchored);
                if (old == end || graph.references[old++] != objectOf[binding]) {
                    return false;
                }
            }
        }
        return nextUnanchored(old, end, anchored) == end;
    }

    private int nextUnanchored(int from, int end, int anchored) {
        int position = from;
        while (position < end && graph.references[position] < anchored) {
            position++;
        }
        return position;
    }

    private boolean keepsOrder(int thread, int shape, int anchored) {
        return (thread == 0 || graph.threadShape[thread - 1] < shape || rolesDiffer(thread - 1, thread, anchored))
                && (thread + 1 == graph.threads
                        || shape < graph.threadShape[thread + 1]
                        || rolesDiffer(thread + 1, thread, anchored));
    }

    private boolean rolesDiffer(int neighbour, int thread, int anchored) {
        if (graph.threadShapes.arity(graph.threadShape[neighbour]) == 0) {
            return false;
        }
        int one = graph.references[graph.threadFirstReference[neighbour]];
        int other = graph.references[graph.threadFirstReference[thread]];
        return one != other && (one < anchored || other < anchored || graph.shape[one] != graph.shape[other]);
    }

    private int lengthOf(int thread) {
        int shape = graph.threadShape[thread];
        return Packer.lengthOfNumber(shape) + graph.threadShapes.arity(shape);
    }
}
