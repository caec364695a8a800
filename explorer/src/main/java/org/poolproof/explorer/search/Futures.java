package org.poolproof.explorer.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.SharedField;

/** Which fields a thread of each shape has been seen to look at from then on. It is a guess. */
final class Futures {
    private final Map<SharedField, Integer> numbers = new HashMap<>();

    /** By thread shape: the numbers of those fields, and the shapes that lead to it in one step. */
    private final List<BitSet> fields = new ArrayList<>();

    private final List<Set<Integer>> predecessors = new ArrayList<>();
    private final BitSet stepped = new BitSet();
    private int changes;

    /** A step from this shape has looked at these fields. */
    void note(int shape, Set<SharedField> lookedAt, Effect[] effects) {
        stepped.set(shape);
        BitSet more = new BitSet();
        lookedAt.forEach(field -> more.set(numbers.computeIfAbsent(field, first -> numbers.size())));
        for (Effect effect : effects) {
            if (effect.stop == null && !effect.ends) {
                more.or(fieldsOf(effect.threads[0].shape));
                predecessors.get(effect.threads[0].shape).add(shape);
            }
        }
        Deque<Integer> pending = new ArrayDeque<>(List.of(shape));
        while (!pending.isEmpty()) {
            int next = pending.pop();
            BitSet known = fieldsOf(next);
            int before = known.cardinality();
            known.or(more);
            if (known.cardinality() > before) {
                changes++;
                pending.addAll(predecessors.get(next));
            }
        }
    }

    /** A count that grows whenever some shape is found to look at a further field. */
    int changes() {
        return changes;
    }

    /** For each thread shape as of now, the fields that it looks at; null if it has never taken a step. */
    List<@Nullable Set<SharedField>> snapshot() {
        Map<BitSet, Set<SharedField>> sets = new HashMap<>();
        List<@Nullable Set<SharedField>> all = new ArrayList<>();
        for (int shape = 0; shape < fields.size(); shape++) {
            all.add(stepped.get(shape) ? sets.computeIfAbsent(fields.get(shape), this::named) : null);
        }
        return all;
    }

    private Set<SharedField> named(BitSet chosen) {
        return numbers.entrySet().stream()
                .filter(entry -> chosen.get(entry.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private BitSet fieldsOf(int shape) {
        while (fields.size() <= shape) {
            fields.add(new BitSet(0));
            predecessors.add(new HashSet<>(2));
        }
        return fields.get(shape);
    }
}
