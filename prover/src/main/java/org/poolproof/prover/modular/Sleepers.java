package org.poolproof.prover.modular;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.CtlSteps;
import org.poolproof.prover.automaton.Event;

/**
 * The nodes from which a worker can go to sleep on its own: without reading the limits, or else in a pool that has
 * shut down with an empty queue. Any set with the waiting nodes in it would be sound: this one
 * makes the proof go through.
 */
final class Sleepers {
    private final Automaton automaton;
    private final Focus focus;
    private final BitSet known = new BitSet();
    private final BitSet bound = new BitSet();

    Sleepers(Automaton automaton, Focus focus) {
        this.focus = focus;
        this.automaton = automaton;
    }

    boolean isBoundToSleep(int node) {
        if (focus != Focus.GROWTH && !known.get(node)) {
            List<Integer> region = new ArrayList<>(List.of(node));
            known.set(node);
            for (int position = 0; position < region.size(); position++) {
                successors(region.get(position))
                        .filter(next -> !known.get(next))
                        .forEach(next -> {
                            known.set(next);
                            region.add(next);
                        });
            }
            Collections.reverse(region);
            while (region.removeIf(this::joins)) {
                // Until no node is left that leads to one in the set.
            }
        }
        return bound.get(node);
    }

    private boolean joins(int node) {
        bound.set(node, automaton.node(node).waits() || successors(node).anyMatch(bound::get));
        return bound.get(node);
    }

    private IntStream successors(int node) {
        return automaton.node(node).waits() || !automaton.node(node).isChosen()
                ? IntStream.empty()
                : automaton.edges(node).stream()
                        .filter(edge -> edge.next() != Automaton.NONE
                                && (focus == Focus.SURPLUS
                                        ? edge.event().kind() != Event.Kind.READ_LIMITS
                                        : happensWhenDrained(edge.event())))
                        .mapToInt(Edge::next);
    }

    private static boolean happensWhenDrained(Event event) {
        return switch (event.kind()) {
            case NOT_EMPTY, RUN, RUN_ENDS, BEGIN, CONTRACT_BROKEN -> false;
            case CTL ->
                IntStream.range(CtlSteps.COUNTS, event.words().size())
                        .anyMatch(word ->
                                word % CtlSteps.COUNTS > 0 && event.words().get(word) != 0);
            default -> true;
        };
    }
}
