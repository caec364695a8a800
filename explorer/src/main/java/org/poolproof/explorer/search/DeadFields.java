package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Part;
import org.poolproof.explorer.vm.ShapeTable;
import org.poolproof.explorer.vm.SharedField;

/**
 * Erases the fields of an object that only one thread can still reach, if that thread is not expected to look at them
 * again: the interrupt flag of a worker on its way out, say. The expectation needs no proof, since any look at an erased
 * field throws {@link SharedField.WasErased}.
 */
final class DeadFields {
    private static final int KEEPS_ALL = -1;

    private final ShapeTable shapes;
    private final Set<SharedField> erasable;

    /** For each thread shape, the number of its outlook: the set of fields that it may still look at. */
    private final int[] outlookOf;

    private final List<Set<SharedField>> outlooks = new ArrayList<>();

    /** By outlook, twice over since a thread's own object differs, and by object shape: the shape that is left, and the indexes of the references that it keeps. */
    private final @Nullable Part[][] remains;

    DeadFields(ShapeTable shapes, Futures futures, Set<SharedField> neverErased) {
        this.shapes = shapes;
        erasable = shapes.tellingFields();
        erasable.removeAll(neverErased);
        Map<Set<SharedField>, Integer> numbers = new HashMap<>();
        outlookOf = futures.snapshot().stream()
                .mapToInt(fields -> fields == null ? KEEPS_ALL : numbers.computeIfAbsent(fields, this::addOutlook))
                .toArray();
        remains = new Part[2 * outlooks.size()][0];
    }

    private int addOutlook(Set<SharedField> fields) {
        outlooks.add(fields);
        return outlooks.size() - 1;
    }

    /** Whether threads of these two shapes have the same fields erased. */
    boolean treatsAlike(int threadShape, int other) {
        return outlook(threadShape) == outlook(other);
    }

    private int outlook(int threadShape) {
        return threadShape < outlookOf.length ? outlookOf[threadShape] : KEEPS_ALL;
    }

    void erase(Graph graph, Owners owners, Space cursor) {
        // An erased reference may leave another object to one thread.
        for (boolean again = true; again; ) {
            boolean contested = owners.find(graph);
            again = false;
            for (int object = graph.roots; object < graph.objects; object++) {
                if (owners.of(object) >= 0) {
                    again |= erase(graph, object, owners.of(object), cursor) && contested;
                }
            }
        }
    }

    /** Returns whether it has dropped a reference. */
    private boolean erase(Graph graph, int object, int thread, Space cursor) {
        int outlook = outlook(graph.threadShape[thread]);
        if (outlook == KEEPS_ALL) {
            return false;
        }
        int shape = graph.shape[object];
        int row = 2 * outlook + (graph.references[graph.threadFirstReference[thread]] == object ? 1 : 0);
        Part left = shape < remains[row].length ? remains[row][shape] : null;
        if (left == null) {
            cursor.requireOwner();
            left = learn(row, shape);
        }
        graph.shape[object] = left.shape;
        if (left.references.length == shapes.arity(shape)) {
            return false;
        }
        graph.keepReferences(object, left.references);
        return true;
    }

    private Part learn(int row, int shape) {
        Set<SharedField> live = outlooks.get(row / 2);
        Part left = shapes.erased(shape, row % 2 == 1, field -> !live.contains(field) && erasable.contains(field));
        if (shape >= remains[row].length) {
            remains[row] = Arrays.copyOf(remains[row], 2 * shape + 1);
        }
        remains[row][shape] = left;
        return left;
    }
}
