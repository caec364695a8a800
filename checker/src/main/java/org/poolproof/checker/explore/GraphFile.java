package org.poolproof.checker.explore;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.Fact;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.Answers;
import org.poolproof.explorer.search.Question.View;
import org.poolproof.explorer.search.SearchResult;

/** {@code --graph}: the distinct {@link PoolState}s of one scenario and the steps between them, as DOT and for the report. */
final class GraphFile {
    /** What tells two nodes apart, beside being at rest and whatever a conjecture reads. */
    static final List<Fact> FACTS =
            Stream.of(Fact.values()).filter(fact -> !fact.isList()).toList();

    private static final String FIRST_LINE = "digraph poolproof {";

    private GraphFile() {}

    /** Throws a {@link UsageException} unless {@code file} is new, empty or an earlier graph. */
    static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
        if (!Files.isDirectory(folder)
                || Files.isDirectory(file)
                || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new UsageException(
                    "--graph cannot write " + file + ": it is a folder or read-only, or its folder is missing");
        }
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                String start = new String(in.readNBytes(FIRST_LINE.length()), StandardCharsets.UTF_8);
                if (!start.isEmpty() && !start.equals(FIRST_LINE)) {
                    throw new UsageException("--graph would overwrite " + file + ", which is no graph of Poolproof's");
                }
            } catch (IOException e) {
                throw new UsageException("--graph cannot replace " + file + ": " + e.getMessage());
            }
        }
    }

    static void write(Path file, String scenario, SearchResult searched, Results results) {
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
                        new Observed(view).runState().name(),
                        describe(view),
                        view.atRest(),
                        next.stream().map(numbers::get).toList())));
        StateGraph graph = StateGraph.of(scenario, answers.gap(), nodes);
        try {
            Files.write(file, dot(graph, nodes));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + e, e);
        }
        results.graph(graph);
        results.note("The graph is in " + file + ". " + graph.summary());
    }

    private static String describe(View view) {
        List<String> parts = new ArrayList<>();
        for (Fact fact : FACTS.subList(1, FACTS.size())) {
            int number = Objects.requireNonNull(fact.in(view.numbers())).get(0);
            if (number > 0 || (number == 0 && fact == Fact.WORKER_COUNT)) {
                parts.add(fact.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " "
                        + (number == Scenario.UNBOUNDED ? "unbounded" : number));
            }
        }
        Observed state = new Observed(view);
        if (Fact.STARTS.in(view.numbers()) != null) {
            parts.add("started " + state.started());
        }
        for (PoolState.Task task : state.tasks()) {
            if (Fact.FATES.in(view.numbers()) != null) {
                parts.add(task + " " + task.fate().name().toLowerCase(Locale.ROOT));
            }
            if (Fact.SUBMITTERS.in(view.numbers()) != null) {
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
