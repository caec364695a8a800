package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the shapes of objects, or of threads. A shape is all of the content but which shared objects it refers to. */
public final class ShapeTable {
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private final List<List<Object>> shapes = new ArrayList<>();
    private int[] arities = new int[64];
    private boolean[] unordered = new boolean[64];
    private long bytes;

    int intern(List<Object> tokens, int arity, boolean isUnordered) {
        int fresh = shapes.size();
        Integer known = numbers.putIfAbsent(tokens, fresh);
        if (known != null) {
            return known;
        }
        if (fresh == arities.length) {
            arities = Arrays.copyOf(arities, 2 * fresh);
            unordered = Arrays.copyOf(unordered, 2 * fresh);
        }
        shapes.add(tokens);
        arities[fresh] = arity;
        unordered[fresh] = isUnordered;
        bytes += 128 + 12L * tokens.size();
        return fresh;
    }

    List<Object> tokens(int shape) {
        return shapes.get(shape);
    }

    /** How many references to shared objects go with this shape. */
    public int arity(int shape) {
        return arities[shape];
    }

    /** Whether the order of those references means nothing. */
    public boolean isUnordered(int shape) {
        return unordered[shape];
    }

    /** An estimate of the memory in use. */
    public long bytes() {
        return bytes;
    }
}
