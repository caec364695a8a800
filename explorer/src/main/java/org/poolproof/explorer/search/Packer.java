package org.poolproof.explorer.search;

import java.util.Arrays;
import org.poolproof.explorer.vm.ShapeTable;

/**
 * Packs a graph into bytes, and back. Objects are numbered as they are reached from the roots and then from the
 * threads, so garbage and the order of allocation leave no trace. With symmetry, threads and the members of unordered
 * arrays are sorted first.
 *
 * <p>Whatever order a sort picks, the bytes describe the same state but for names. A tie that it cannot break costs a
 * duplicate, and never loses a state.
 */
final class Packer {
    /** The bytes before the threads, which the store fills with the number of the heap. */
    static final int HEAP_NUMBER_BYTES = Integer.BYTES;

    static final int UNREACHED = -1;
    private static final int BUFFER = ByteTable.MAX_LENGTH + ByteTable.SLACK;

    private final boolean symmetry;
    final byte[] heap = new byte[BUFFER];
    int heapLength;
    final byte[] state = new byte[BUFFER];
    int stateLength;

    /** The new number of each object of the graph that was packed last, or -1 for garbage. */
    final int[] numberOf = new int[Graph.CAPACITY];

    /** The threads of that graph, in their new order. */
    final int[] threadOrder = new int[Exploration.MAX_THREADS];

    private final int[] order = new int[Graph.CAPACITY];
    private final int[] deferred = new int[Graph.CAPACITY];
    private final int[] roles = new int[Exploration.MAX_THREADS];
    private int[] members = new int[16];
    private int reached;
    private int scanned;
    private int deferredCount;

    Packer(boolean symmetry) {
        this.symmetry = symmetry;
    }

    void pack(Graph graph) {
        for (int object = 0; object < graph.roots; object++) {
            numberOf[object] = object;
            order[object] = object;
        }
        Arrays.fill(numberOf, graph.roots, graph.objects, UNREACHED);
        reached = graph.roots;
        scanned = 0;
        deferredCount = 0;
        scan(graph);
        sortThreads(graph);
        packThreads(graph);
        scan(graph);
        for (int i = 0; i < deferredCount; i++) {
            reachMembers(graph, deferred[i]);
            scan(graph);
        }
        if (reached > Graph.MAX_OBJECTS) {
            throw Graph.tooManyObjects();
        }
        packHeap(graph);
    }

    /** The new position of {@code thread} among so many; its old one if it is not among them. */
    int placeOf(int thread, int threads) {
        for (int position = 0; position < threads; position++) {
            if (threadOrder[position] == thread) {
                return position;
            }
        }
        return thread;
    }

    private int reach(int object) {
        if (numberOf[object] == UNREACHED) {
            numberOf[object] = reached;
            order[reached++] = object;
        }
        return numberOf[object];
    }

    private void scan(Graph graph) {
        ShapeTable shapes = graph.objectShapes;
        while (scanned < reached) {
            int object = order[scanned++];
            int shape = graph.shape[object];
            int arity = shapes.arity(shape);
            if (arity > 1 && symmetry && shapes.isUnordered(shape)) {
                deferred[deferredCount++] = object;
            } else {
                for (int i = graph.firstReference[object], end = i + arity; i < end; i++) {
                    reach(graph.references[i]);
                }
            }
        }
    }

    /** Reaches the members that nothing else leads to, in the order of their shapes. */
    private void reachMembers(Graph graph, int array) {
        int first = graph.firstReference[array];
        int end = first + graph.objectShapes.arity(graph.shape[array]);
        while (true) {
            int least = UNREACHED;
            for (int i = first; i < end; i++) {
                int member = graph.references[i];
                if (numberOf[member] == UNREACHED && (least == UNREACHED || graph.shape[member] < graph.shape[least])) {
                    least = member;
                }
            }
            if (least == UNREACHED) {
                return;
            }
            reach(least);
        }
    }

    /** By role first, which few steps change, so that most steps leave the numbers of the objects as they are. */
    private void sortThreads(Graph graph) {
        for (int thread = 0; thread < graph.threads; thread++) {
            roles[thread] = roleOf(graph, thread);
            int position = thread;
            for (; symmetry && position > 0 && precedes(graph, thread, threadOrder[position - 1]); position--) {
                threadOrder[position] = threadOrder[position - 1];
            }
            threadOrder[position] = thread;
        }
    }

    /** A thread's first reference is to its own object: its number if the roots lead to it, and otherwise its shape. */
    private int roleOf(Graph graph, int thread) {
        if (graph.threadShapes.arity(graph.threadShape[thread]) == 0) {
            return 0;
        }
        int self = graph.references[graph.threadFirstReference[thread]];
        return numberOf[self] != UNREACHED ? numberOf[self] : ~graph.shape[self];
    }

    private boolean precedes(Graph graph, int one, int other) {
        if (roles[one] != roles[other]) {
            return roles[one] < roles[other];
        }
        int shape = graph.threadShape[one];
        if (shape != graph.threadShape[other]) {
            return shape < graph.threadShape[other];
        }
        int arity = graph.threadShapes.arity(shape);
        return digest(graph, graph.threadFirstReference[one], arity, 2)
                < digest(graph, graph.threadFirstReference[other], arity, 2);
    }

    /** Sums up some references, to a given depth, by what does not depend on the order of threads. */
    private long digest(Graph graph, int first, int count, int depth) {
        long digest = 0;
        for (int i = first; i < first + count; i++) {
            int object = graph.references[i];
            long part = numberOf[object];
            if (part == UNREACHED) {
                int shape = graph.shape[object];
                part = ~shape;
                if (depth > 1) {
                    part += digest(graph, graph.firstReference[object], graph.objectShapes.arity(shape), depth - 1);
                }
            }
            digest = ByteTable.mix(digest + part + 1);
        }
        return digest;
    }

    private void packThreads(Graph graph) {
        int at = HEAP_NUMBER_BYTES;
        for (int position = 0; position < graph.threads; position++) {
            int thread = threadOrder[position];
            int shape = graph.threadShape[thread];
            at = putNumber(state, at, shape);
            for (int i = graph.threadFirstReference[thread], end = i + graph.threadShapes.arity(shape); i < end; i++) {
                state[at++] = (byte) reach(graph.references[i]);
            }
        }
        stateLength = at;
    }

    private void packHeap(Graph graph) {
        int at = 0;
        for (int number = 0; number < reached; number++) {
            int object = order[number];
            int shape = graph.shape[object];
            int first = graph.firstReference[object];
            int arity = graph.objectShapes.arity(shape);
            at = putNumber(heap, at, shape);
            if (arity > 1 && symmetry && graph.objectShapes.isUnordered(shape)) {
                at = packMembers(graph, first, arity, at);
            } else {
                for (int i = first; i < first + arity; i++) {
                    heap[at++] = (byte) numberOf[graph.references[i]];
                }
            }
        }
        heapLength = at;
    }

    private int packMembers(Graph graph, int first, int count, int at) {
        if (members.length < count) {
            members = new int[count];
        }
        for (int i = 0; i < count; i++) {
            members[i] = numberOf[graph.references[first + i]];
        }
        Arrays.sort(members, 0, count);
        for (int i = 0; i < count; i++) {
            heap[at + i] = (byte) members[i];
        }
        return at + count;
    }

    /** Seven bits a byte, with the top bit set in all but the last. */
    static int putNumber(byte[] bytes, int start, int number) {
        int at = start;
        int rest = number;
        for (; rest > Byte.MAX_VALUE; rest >>>= 7) {
            bytes[at++] = (byte) (rest | Byte.MIN_VALUE);
        }
        bytes[at] = (byte) rest;
        return at + 1;
    }

    static int lengthOfNumber(int number) {
        return (Integer.SIZE - Integer.numberOfLeadingZeros(number | 1) + 6) / 7;
    }

    /** Makes {@code graph} the state that this packer's bytes describe. */
    void unpack(Graph graph) {
        unpackHeap(graph);
        unpackThreads(graph, graph.referenceCount);
    }

    void unpackHeap(Graph graph) {
        graph.referenceCount = 0;
        graph.objects = unpack(heap, 0, heapLength, graph, graph.objectShapes, graph.shape, graph.firstReference);
    }

    /** Puts the threads behind the objects of {@code graph}, which have so many references. */
    void unpackThreads(Graph graph, int heapReferences) {
        graph.referenceCount = heapReferences;
        graph.threads = unpack(
                state,
                HEAP_NUMBER_BYTES,
                stateLength,
                graph,
                graph.threadShapes,
                graph.threadShape,
                graph.threadFirstReference);
    }

    private static int unpack(
            byte[] bytes, int start, int end, Graph graph, ShapeTable table, int[] shapes, int[] firstReferences) {
        int count = 0;
        for (int at = start; at < end; count++) {
            int shape = 0;
            int shift = 0;
            for (; bytes[at] < 0; shift += 7) {
                shape |= (bytes[at++] & Byte.MAX_VALUE) << shift;
            }
            shape |= bytes[at++] << shift;
            shapes[count] = shape;
            firstReferences[count] = graph.referenceCount;
            for (int left = table.arity(shape); left > 0; left--) {
                graph.references[graph.referenceCount++] = Byte.toUnsignedInt(bytes[at++]);
            }
        }
        return count;
    }
}
