package org.poolproof.explorer.search;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Stepper;
import org.poolproof.explorer.vm.Surroundings;

/**
 * Remembers what steps do. For each thread shape there is a decision tree: a node names the object that the step looks
 * into next, an edge says what it found there, and a leaf holds the effects. Only a new leaf needs the interpreter.
 */
final class Rules {
    private static final int SHAPE_BITS = 20;
    private static final int ANSWER_BITS = 36;
    private static final int LEAF = -1;
    private static final int NONE = 0;
    private static final int BYTES_AN_EFFECT = 250;

    /**
     * {@link Stepper#step}, behind a handle that the JIT cannot see through. It would otherwise compile the interpreter
     * into the search's hottest loop, which takes it over a second each time, while that loop runs unoptimised.
     */
    private final MethodHandle step;

    final Futures futures = new Futures();

    private int[] treeOf = new int[256];
    private int[] question = new int[1024];
    private Effect[][] effects = new Effect[1024][];
    private int nodes = 1;
    private int edgeCount;
    private long effectCount;

    /** Each node's first answer and where that leads. Most nodes have no other. */
    private long[] firstEdge = new long[2 * 1024];

    /** An open hash table of the other edges: a node and an answer in one entry, and the node that they lead to in the next. */
    private long[] edges = new long[1 << 12];

    Rules(Stepper stepper) {
        try {
            step = MethodHandles.lookup()
                    .bind(stepper, "step", MethodType.methodType(Effect[].class, int.class, Surroundings.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Stepper.step", e);
        }
    }

    /**
     * The effects of the next step of a thread whose references begin at {@code references[first]}, in terms of
     * {@code bindings} as this leaves them; null if they are still to be {@link #learn}ed. It changes no rule.
     */
    Effect @Nullable [] known(int shape, int[] references, int first, Bindings bindings) {
        int node = shape < treeOf.length ? treeOf[shape] : NONE;
        bindings.start(shape, references, first);
        while (node != NONE && question[node] != LEAF) {
            node = answer(node, bindings.graph, bindings, false);
        }
        return node != NONE ? effects[node] : null;
    }

    long bytes() {
        return 8L * edges.length + 24L * question.length + BYTES_AN_EFFECT * effectCount;
    }

    Effect[] learn(int shape, int[] references, int first, Bindings bindings) {
        Effect[] found = {};
        try {
            found = interpret(shape, bindings.forStep(shape, references, first));
        } finally {
            futures.note(shape, bindings.fields, found);
        }
        if (shape >= treeOf.length) {
            treeOf = Arrays.copyOf(treeOf, 2 * shape);
        }
        if (treeOf[shape] == NONE) {
            treeOf[shape] = newNode();
        }
        int node = treeOf[shape];
        bindings.start(shape, references, first);
        for (int binding : bindings.opened()) {
            question[node] = binding;
            node = answer(node, bindings.graph, bindings, true);
        }
        question[node] = LEAF;
        effects[node] = found;
        effectCount += found.length;
        return found;
    }

    private Effect[] interpret(int shape, Surroundings surroundings) {
        try {
            return (Effect[]) step.invokeExact(shape, surroundings);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new AssertionError(checked);
        }
    }

    /** Follows the edges for the shape of the object in question, and for which objects it refers to. */
    private int answer(int from, Graph graph, Bindings bindings, boolean create) {
        int object = bindings.objectOf[question[from]];
        bindings.lookedInto |= 1L << object;
        int shape = graph.shape[object];
        if (shape >>> SHAPE_BITS != 0) {
            throw new LimitReached("objects take over a million different values, as a counter without a bound does");
        }
        int node = from;
        long answer = shape;
        int bits = SHAPE_BITS;
        for (int i = graph.firstReference[object], end = i + graph.objectShapes.arity(shape); i < end; i++) {
            if (bits + Byte.SIZE > ANSWER_BITS) {
                node = follow(node, answer, create);
                answer = 0;
                bits = 0;
            }
            answer |= (long) bindings.bind(graph.references[i]) << bits;
            bits += Byte.SIZE;
        }
        return follow(node, answer, create);
    }

    private int follow(int node, long answer, boolean create) {
        if (firstEdge[2 * node] == answer && firstEdge[2 * node + 1] != NONE) {
            return (int) firstEdge[2 * node + 1];
        }
        long key = (long) node << ANSWER_BITS | answer;
        int slot = slotOf(edges, key);
        if (edges[slot] != 0 || !create) {
            return (int) edges[slot + 1];
        }
        int child = newNode();
        if (firstEdge[2 * node + 1] == NONE) {
            firstEdge[2 * node] = answer;
            firstEdge[2 * node + 1] = child;
            return child;
        }
        edges[slot] = key;
        edges[slot + 1] = child;
        if (4 * ++edgeCount > edges.length) {
            growEdges();
        }
        return child;
    }

    private static int slotOf(long[] table, long key) {
        int mask = table.length - 2;
        int slot = (int) (ByteTable.mix(ByteTable.mix(key)) >>> Integer.SIZE) & mask;
        while (table[slot] != key && table[slot] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void growEdges() {
        long[] larger = new long[2 * edges.length];
        for (int old = 0; old < edges.length; old += 2) {
            if (edges[old] != 0) {
                System.arraycopy(edges, old, larger, slotOf(larger, edges[old]), 2);
            }
        }
        edges = larger;
    }

    private int newNode() {
        if (nodes == question.length) {
            question = Arrays.copyOf(question, 2 * nodes);
            effects = Arrays.copyOf(effects, 2 * nodes);
            firstEdge = Arrays.copyOf(firstEdge, 4 * nodes);
        }
        return nodes++;
    }
}
