package org.poolproof.checker.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.text.Formats;

/**
 * A {@link StateGraph} as the page draws it: a band for each run state, and a column for each distance from the first state.
 *
 * @param steps one SVG path of the steps within a run state
 * @param crossings one of those that change it
 */
record Drawing(
        String scenario,
        String summary,
        boolean drawn,
        int height,
        List<Band> bands,
        String steps,
        String crossings,
        List<Dot> dots) {
    private static final int LEFT = 150;
    private static final int WIDTH = 1000;
    private static final int MARGIN = 14;
    private static final int ROW = 9;
    private static final int LOWEST = 22;
    private static final int HIGHEST = 260;

    record Band(String runState, String states, String atRest, String leadsTo, int top, int height) {}

    record Dot(int x, int y, String kind, String title) {}

    static Drawing of(StateGraph graph) {
        List<StateGraph.Node> nodes = graph.nodes();
        int[] depths = depths(nodes);
        int deepest = IntStream.of(depths).max().orElse(0);
        Dot[] dots = new Dot[nodes.size()];
        List<Band> bands = new ArrayList<>();
        int top = 0;
        for (StateGraph.Group group : graph.groups()) {
            Map<Integer, List<Integer>> columns = IntStream.range(0, nodes.size())
                    .filter(i -> nodes.get(i).runState().equals(group.runState()))
                    .boxed()
                    .collect(Collectors.groupingBy(i -> depths[i]));
            int inner = Math.max(
                    LOWEST,
                    Math.min(
                            HIGHEST,
                            ROW
                                    * columns.values().stream()
                                            .mapToInt(List::size)
                                            .max()
                                            .orElse(0)));
            for (List<Integer> column : columns.values()) {
                double row = Math.min(2.0 * ROW, (double) inner / column.size());
                for (int place = 0; place < column.size(); place++) {
                    int i = column.get(place);
                    StateGraph.Node node = nodes.get(i);
                    dots[i] = new Dot(
                            LEFT + WIDTH * depths[i] / Math.max(1, deepest),
                            top + MARGIN + (int) (inner / 2.0 + row * (place - (column.size() - 1) / 2.0)),
                            i == 0 ? "first" : node.atRest() ? "rest" : "busy",
                            node.runState() + ", " + node.facts());
                }
            }
            String leadsTo = group.steps().entrySet().stream()
                    .map(to -> Formats.number(to.getValue()) + " to " + to.getKey())
                    .collect(Collectors.joining(", "));
            bands.add(new Band(
                    group.runState(),
                    Formats.number(group.states()),
                    Formats.number(group.atRest()),
                    leadsTo,
                    top,
                    inner + 2 * MARGIN));
            top += inner + 2 * MARGIN + 4;
        }
        StringBuilder steps = new StringBuilder();
        StringBuilder crossings = new StringBuilder();
        for (int i = 0; i < dots.length; i++) {
            for (int next : nodes.get(i).next()) {
                (nodes.get(i).runState().equals(nodes.get(next).runState()) ? steps : crossings)
                        .append("M" + dots[i].x() + " " + dots[i].y() + "L" + dots[next].x() + " " + dots[next].y());
            }
        }
        return new Drawing(
                graph.scenario(),
                graph.summary(),
                !nodes.isEmpty(),
                top,
                bands,
                steps.toString(),
                crossings.toString(),
                List.of(dots));
    }

    /** The fewest steps from the first state to each; 0 where a graph that is not whole has no way there. */
    private static int[] depths(List<StateGraph.Node> nodes) {
        int[] depths = new int[nodes.size()];
        Deque<Integer> pending = new ArrayDeque<>(nodes.isEmpty() ? List.of() : List.of(0));
        while (!pending.isEmpty()) {
            int from = pending.removeFirst();
            for (int next : nodes.get(from).next()) {
                if (next != 0 && depths[next] == 0) {
                    depths[next] = depths[from] + 1;
                    pending.addLast(next);
                }
            }
        }
        return depths;
    }
}
