package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Part;
import org.poolproof.explorer.vm.SharedField;
import org.poolproof.explorer.vm.Surroundings;

/** Numbers the objects of a graph in the order in which one step meets them. */
final class Bindings implements Surroundings {
    final Graph graph;
    private final Map<Integer, Part> opened = new LinkedHashMap<>();
    final int[] objectOf = new int[Graph.CAPACITY];
    private int count;

    /** The objects that the rule of the latest step looked into: bit {@code n % 64} for object {@code n}. */
    long lookedInto;

    /** The fields that the interpreter has looked at in the latest step. */
    final Set<SharedField> fields = new LinkedHashSet<>();

    /** The names that a trace has given, by object. */
    Map<Integer, String> labels = new HashMap<>();

    Bindings(Graph graph) {
        this.graph = graph;
        for (int root = 0; root < graph.roots; root++) {
            objectOf[root] = root;
        }
    }

    /** Starts again, with the roots and the objects of a thread whose references begin at {@code references[first]}. */
    void start(int shape, int[] references, int first) {
        count = graph.roots;
        for (int i = first, end = first + graph.threadShapes.arity(shape); i < end; i++) {
            objectOf[count++] = references[i];
        }
        lookedInto = 0;
    }

    /** Starts again, for the interpreter to take a step of {@code thread}. */
    Bindings forStep(int thread) {
        return forStep(graph.threadShape[thread], graph.references, graph.threadFirstReference[thread]);
    }

    Bindings forStep(int shape, int[] references, int first) {
        opened.clear();
        fields.clear();
        start(shape, references, first);
        return this;
    }

    int count() {
        return count;
    }

    /** Starts again, for the interpreter to look at the state. */
    Bindings forInspection() {
        opened.clear();
        count = graph.roots;
        return this;
    }

    int bind(int object) {
        for (int binding = graph.roots; binding < count; binding++) {
            if (objectOf[binding] == object) {
                return binding;
            }
        }
        objectOf[count] = object;
        return count++;
    }

    /** The bindings that the interpreter has looked into, in order. */
    List<Integer> opened() {
        return new ArrayList<>(opened.keySet());
    }

    @Override
    public Part open(int binding) {
        Part part = opened.get(binding);
        if (part == null) {
            int object = objectOf[binding];
            int[] references = new int[graph.objectShapes.arity(graph.shape[object])];
            for (int i = 0; i < references.length; i++) {
                references[i] = bind(graph.references[graph.firstReference[object] + i]);
            }
            part = new Part(binding, graph.shape[object], references);
            opened.put(binding, part);
        }
        return part;
    }

    @Override
    public void looksAt(SharedField field) {
        fields.add(field);
    }

    @Override
    public @Nullable String label(int binding) {
        return labels.get(objectOf[binding]);
    }
}
