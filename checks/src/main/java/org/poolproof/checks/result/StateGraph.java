package org.poolproof.checks.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The distinct states of a pool in one scenario, as a conjecture sees them.
 *
 * @param gap why some states are missing; null if none is
 * @param groups the run states, in their order
 * @param nodes the first state first; empty if there are over {@link #MAX_NODES}
 */
public record StateGraph(String scenario, @Nullable String gap, List<Group> groups, List<Node> nodes) {
    /** The most states that a report holds and draws one by one. */
    public static final int MAX_NODES = 3_000;

    /** A state, and the positions of those that a step leads to. */
    public record Node(String runState, String facts, boolean atRest, List<Integer> next) {}

    /** The states of one run state, and how many steps lead from them to each run state, this one included. */
    public record Group(String runState, int states, int atRest, Map<String, Integer> steps) {}

    public StateGraph {
        Objects.requireNonNull(scenario);
        groups = List.copyOf(groups);
        nodes = List.copyOf(nodes);
        groups.forEach(group -> Objects.requireNonNull(group.steps()));
        for (Node node : nodes) {
            Objects.requireNonNull(node.runState());
            for (int next : node.next()) {
                Objects.checkIndex(next, nodes.size());
            }
        }
    }

    public static StateGraph of(String scenario, @Nullable String gap, List<String> runStates, List<Node> nodes) {
        List<Group> groups = new ArrayList<>();
        for (String runState : nodes.stream()
                .map(Node::runState)
                .distinct()
                .sorted(Comparator.comparing(runStates::indexOf))
                .toList()) {
            List<Node> members = nodes.stream()
                    .filter(node -> node.runState().equals(runState))
                    .toList();
            Map<String, Integer> steps = new LinkedHashMap<>();
            members.forEach(node ->
                    node.next().forEach(next -> steps.merge(nodes.get(next).runState(), 1, Integer::sum)));
            groups.add(new Group(
                    runState,
                    members.size(),
                    (int) members.stream().filter(Node::atRest).count(),
                    steps));
        }
        return new StateGraph(scenario, gap, groups, nodes.size() > MAX_NODES ? List.of() : nodes);
    }

    /** Its counts by run state, and whether it is whole, in sentences. */
    public String summary() {
        return String.format(
                Locale.ROOT,
                "It has %,d distinct states: %s.%s",
                groups.stream().mapToInt(Group::states).sum(),
                groups.stream()
                        .map(group -> String.format(Locale.ROOT, "%,d %s", group.states(), group.runState()))
                        .collect(Collectors.joining(", ")),
                gap == null ? "" : " It is not whole, since " + gap + ".");
    }
}
