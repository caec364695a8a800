package org.poolproof.explorer.search;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Zone;
import org.poolproof.explorer.vm.Clock;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.ShapeTable;

/**
 * Keeps the clock from telling states apart for ever. It forgets the instants that a state no longer refers to, numbers
 * the rest afresh, and rounds each distance between them outwards to one of a finite set.
 */
final class Instants {
    private final Machine machine;
    private final Clock clock;
    private final Map<Long, Integer> objectShapes = new HashMap<>();
    private final Map<Long, Integer> threadShapes = new HashMap<>();
    private final TreeSet<Long> distances = new TreeSet<>();

    /** The keys of the zones that are rounded. */
    private final Set<Long> rounding = new HashSet<>();

    private final LongAdder roundings = new LongAdder();

    Instants(Machine machine) {
        this.machine = machine;
        clock = machine.clock();
    }

    /**
     * Changes the shapes of {@code graph}, whose garbage {@code numberOf} marks. Returns whether any did change. Until it
     * has run {@code beforeLearning}, many threads may be in here at once.
     */
    boolean settle(Graph graph, int[] numberOf, Runnable beforeLearning) {
        int live = clock.permanentVariables();
        for (int object = 0; object < graph.objects; object++) {
            live |= numberOf[object] == Packer.UNREACHED ? 0 : graph.objectShapes.instants(graph.shape[object]);
        }
        for (int thread = 0; thread < graph.threads; thread++) {
            live |= graph.threadShapes.instants(graph.threadShape[thread]);
        }
        boolean changed = false;
        for (int object = 0; object < graph.objects; object++) {
            if (object == clock.root()
                    || (numberOf[object] != Packer.UNREACHED
                            && graph.objectShapes.instants(graph.shape[object]) != 0)) {
                changed |= rewrite(graph.shape, object, live, machine.objectShapes(), objectShapes, beforeLearning);
            }
        }
        for (int thread = 0; thread < graph.threads; thread++) {
            if (graph.threadShapes.instants(graph.threadShape[thread]) != 0) {
                changed |=
                        rewrite(graph.threadShape, thread, live, machine.threadShapes(), threadShapes, beforeLearning);
            }
        }
        return changed;
    }

    private boolean rewrite(
            int[] shapes, int index, int live, ShapeTable table, Map<Long, Integer> known, Runnable beforeLearning) {
        int before = shapes[index];
        long key = ByteTable.mix((long) before << Integer.SIZE | live);
        Integer after = known.get(key);
        if (after == null) {
            beforeLearning.run();
            after = table.map(before, value -> settled(value, live, key));
            known.put(key, after);
        }
        shapes[index] = after;
        if (table.equals(machine.objectShapes()) && rounding.contains(key)) {
            roundings.increment();
        }
        return shapes[index] != before;
    }

    /** How often a zone has lost knowledge, so that it may allow times that no run has. */
    long roundings() {
        return roundings.sum();
    }

    private Object settled(Object value, int live, long key) {
        if (!(value instanceof Zone zone)) {
            return value instanceof Time time ? time.renumbered(live) : value;
        }
        Zone exact = zone.keeping(live);
        Zone wider = exact.widened(this::rounded);
        if (!wider.equals(exact)) {
            rounding.add(key);
        }
        return wider;
    }

    /** The distances that the code names are kept, and so are the first few others. */
    private long rounded(long distance) {
        if (clock.landmarks().contains(distance)
                || distances.contains(distance)
                || (distances.size() < clock.precision() && distances.add(distance))) {
            return distance;
        }
        return Math.min(
                Objects.requireNonNullElse(clock.landmarks().ceiling(distance), Long.MAX_VALUE),
                Objects.requireNonNullElse(distances.ceiling(distance), Long.MAX_VALUE));
    }
}
