package org.poolproof.checker.explore;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.PoolFact;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.WordLayout;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.run.Results;
import org.poolproof.explorer.search.Answers;
import org.poolproof.explorer.search.Question.View;
import org.poolproof.explorer.search.SearchResult;

/** {@code --graph}: the distinct {@link PoolState}s of one scenario and the steps between them, as DOT and for the report. */
final class GraphFile {
    /** What tells two nodes apart, beside being at rest and whatever a conjecture reads. */
    static final List<PoolFact> FACTS =
            Stream.of(PoolFact.values()).filter(fact -> !fact.isList()).toList();

    static final String FIRST_LINE = "digraph poolproof {";

    private GraphFile() {}

    static void write(Path file, String scenario, WordLayout layout, SearchResult searched, Results results) {
        Answers answers = searched.answers();
        if (answers == null || answers.graph().isEmpty()) {
            results.note("No state could be read, so " + file + " was not written.");
            return;
        }
        Map<View, Integer> numbers = new HashMap<>();
        answers.graph().keySet().forEach(view -> numbers.put(view, numbers.size()));
        List<StateGraph.Node> nodes = new ArrayList<>();
        answers.graph()
                .forEach((view, next) -> nodes.add(new StateGraph.Node(
                        new Observed(view, layout).stateName(),
                        describe(view, layout),
                        view.atRest(),
                        next.stream().map(numbers::get).toList())));
        StateGraph graph = StateGraph.of(scenario, answers.gap(), layout.names(), nodes);
        try {
            Files.write(file, dot(graph, nodes));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + e, e);
        }
        results.graph(graph);
        results.note("The graph is in " + file + ". " + graph.summary());
    }

    private static String describe(View view, WordLayout layout) {
        List<String> parts = new ArrayList<>();
        for (PoolFact fact : FACTS.subList(2, FACTS.size())) {
            int number = Objects.requireNonNull(fact.in(view.numbers())).get(0);
            if (number > 0 || (number == 0 && fact == PoolFact.WORKER_COUNT)) {
                parts.add(fact.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " "
                        + (number == Scenario.UNBOUNDED ? "unbounded" : number));
            }
        }
        Observed state = new Observed(view, layout);
        if (PoolFact.STARTS.in(view.numbers()) != null) {
            parts.add("started " + state.started());
        }
        for (PoolState.Task task : state.tasks()) {
            if (PoolFact.FATES.in(view.numbers()) != null) {
                parts.add(task + " " + task.fate().name().toLowerCase(Locale.ROOT));
            }
            if (PoolFact.SUBMITTERS.in(view.numbers()) != null) {
                parts.add(task + " from " + task.submitter());
            }
        }
        return String.join(", ", parts) + (view.atRest() ? ", at rest" : "");
    }

    private static List<String> dot(StateGraph graph, List<StateGraph.Node> nodes) {
        List<String> lines = new ArrayList<>(List.of(
                FIRST_LINE,
                "  label=" + quoted(graph.scenario() + ". " + graph.summary()) + ";",
                "  node [shape=box, fontsize=9];"));
        for (StateGraph.Group group : graph.groups()) {
            lines.add("  subgraph cluster_" + group.runState() + " {");
            lines.add("    label=" + quoted(group.runState() + ": " + group.states()) + ";");
            for (int i = 0; i < nodes.size(); i++) {
                StateGraph.Node node = nodes.get(i);
                if (node.runState().equals(group.runState())) {
                    lines.add("    s" + i + " [label="
                            + quoted(node.runState() + ", " + node.facts()).replace(", ", "\\n")
                            + (i == 0 ? ", style=bold" : "") + (node.atRest() ? ", peripheries=2" : "") + "];");
                }
            }
            lines.add("  }");
        }
        for (int i = 0; i < nodes.size(); i++) {
            for (int next : nodes.get(i).next()) {
                lines.add("  s" + i + " -> s" + next + ";");
            }
        }
        lines.add("}");
        return lines;
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace('\n', ' ') + '"';
    }
}
