package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.value.Time;

/** Numbers the shapes of objects, or of threads. A shape is all of the content but which shared objects it refers to. */
public final class ShapeTable {
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private final List<List<Object>> shapes = new ArrayList<>();
    private int[] arities = new int[64];
    private boolean[] unordered = new boolean[64];
    private int[] instants = new int[64];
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
            instants = Arrays.copyOf(instants, 2 * fresh);
        }
        for (Object token : tokens) {
            instants[fresh] |= token instanceof Time time ? time.variables() : 0;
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

    /** The variables of the clock that this shape refers to, a bit each. */
    public int instants(int shape) {
        return instants[shape];
    }

    /** The shape in which each value is what {@code change} makes of it. References are left alone. */
    public int map(int shape, UnaryOperator<Object> change) {
        return intern(shapes.get(shape).stream().map(change).toList(), arities[shape], unordered[shape]);
    }

    /** An object's shape without the values of its {@code dead} fields, and the indexes of the references that are left. */
    public Part erased(int shape, boolean ofItself, Predicate<SharedField> dead) {
        List<Object> tokens = new ArrayList<>(shapes.get(shape));
        GuestClass type = (GuestClass) tokens.get(0);
        List<Integer> kept = new ArrayList<>();
        for (int slot = 0, reference = 0; slot + 1 < tokens.size(); slot++) {
            boolean refers = tokens.get(slot + 1) == Heap.Token.REFERENCE;
            if (slot >= HeapObject.FIRST && !type.isArray() && dead.test(new SharedField(type, slot, ofItself))) {
                tokens.set(slot + 1, Heap.Token.ERASED);
            } else if (refers) {
                kept.add(reference);
            }
            reference += refers ? 1 : 0;
        }
        return new Part(0, intern(tokens, kept.size(), unordered[shape]), Heap.toArray(kept));
    }

    /** The fields of objects that refer to a shared object, or have had two values. No other tells states apart. */
    public Set<SharedField> tellingFields() {
        Map<GuestClass, Object[]> firstValues = new HashMap<>();
        Set<SharedField> telling = new HashSet<>();
        for (List<Object> tokens : shapes) {
            GuestClass type = (GuestClass) tokens.get(0);
            // A pinned object of this class and its statics are shapes too, which only makes the set larger.
            Object[] first = firstValues.computeIfAbsent(type, any -> tokens.toArray());
            for (int slot = HeapObject.FIRST; !type.isArray() && slot + 1 < tokens.size(); slot++) {
                Object token = tokens.get(slot + 1);
                if (token == Heap.Token.REFERENCE
                        || (token != Heap.Token.ERASED
                                && (slot + 1 >= first.length || !token.equals(first[slot + 1])))) {
                    telling.add(new SharedField(type, slot, false));
                    telling.add(new SharedField(type, slot, true));
                }
            }
        }
        return telling;
    }

    public int size() {
        return shapes.size();
    }

    /** An estimate of the memory in use. */
    public long bytes() {
        return bytes;
    }
}
