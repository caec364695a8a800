package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Fault;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;

/** Results as plain text, for a terminal, a CI log or a failed test. No text ends in a line break. */
public final class TextReport {
    private final String program;

    /** Takes what the reader types to start the command, already quoted for a shell. */
    public TextReport(String program) {
        this.program = program;
    }

    /** One line for a check. */
    public static String line(Check check) {
        return String.format(
                Locale.ROOT,
                "%-8s  %-12s  %s  (%s, %s)",
                check.layer().label(),
                check.verdict().label(),
                check.name(),
                Words.amount(check.layer(), check.count()),
                Words.time(check.seconds()));
    }

    /** One line for a planted fault. */
    public static String line(Fault fault) {
        String catchers = fault.attempts().stream()
                .filter(attempt -> attempt.status() == Fault.Status.CAUGHT)
                .map(attempt -> attempt.layer().label())
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "%-8s  %-12s  %s  (%s%s)",
                "mutants",
                fault.status().label(),
                fault.name(),
                catchers.isEmpty() ? "" : "by " + catchers + ", ",
                Words.time(fault.seconds()));
    }

    /** Why a check did not pass, and the command that repeats it. */
    public String failure(Check check) {
        List<String> blocks = new ArrayList<>();
        blocks.add(check.verdict() == Verdict.VIOLATED ? Words.headline(check) : "Inconclusive: " + check.reason());
        Trace trace = check.trace();
        if (trace != null && !trace.steps().isEmpty()) {
            blocks.add(steps(trace.steps()));
        }
        if (trace != null && trace.text() != null) {
            blocks.add(trace.text().stripTrailing());
        }
        if (!check.outcomes().isEmpty()) {
            blocks.add(outcomes(check.outcomes()));
        }
        blocks.add(repeat(check.repeat()));
        return String.join(blocks.size() > 2 ? "\n\n" : "\n", blocks);
    }

    /** What each layer made of a fault that none caught, and the command that repeats it. */
    public String failure(Fault fault) {
        List<String> lines = new ArrayList<>(List.of(fault.sentence()));
        for (Fault.Attempt attempt : fault.attempts()) {
            if (attempt.status() != Fault.Status.NOT_RUN || attempt.detail() != null) {
                lines.add("  " + attempt.layer().label() + ": "
                        + attempt.status().label() + (attempt.detail() == null ? "" : ": " + attempt.detail()));
            }
        }
        lines.add(repeat(fault.repeat()));
        return String.join("\n", lines);
    }

    /** The tables that end a run. */
    public static String tables(Run run) {
        List<String> blocks = new ArrayList<>();
        if (!run.faults().isEmpty()) {
            blocks.add(faults(run.faults()));
        }
        if (!run.layers().isEmpty()) {
            blocks.add(invariants(run));
        }
        return String.join("\n\n", blocks);
    }

    /** The judgement of a run, in one line. */
    public static String conclusion(Run run) {
        return run.status().name() + " in " + Words.time(run.seconds()) + ". " + Words.tally(run);
    }

    private String repeat(List<String> arguments) {
        return "Repeat with: " + program + " " + Words.shell(arguments);
    }

    private static String steps(List<Trace.Step> steps) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("  #", "thread", "step", "where", "state", "workers", "queue"));
        for (Trace.Step step : steps) {
            rows.add(List.of(
                    String.format(Locale.ROOT, "%3d", rows.size()),
                    step.thread(),
                    step.step(),
                    step.where(),
                    Objects.toString(step.state(), "-"),
                    Objects.toString(step.workers(), "-"),
                    step.queue().toString()));
        }
        return aligned(rows);
    }

    private static String outcomes(List<Check.Outcome> outcomes) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("outcome", "samples", "expected", "meaning"));
        for (Check.Outcome outcome : outcomes) {
            rows.add(List.of(
                    outcome.id(),
                    Words.number(outcome.count()),
                    outcome.allowed() ? "allowed" : "forbidden",
                    outcome.description()));
        }
        return aligned(rows);
    }

    private static String invariants(Run run) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("invariant", run.layers().stream().map(Layer::label)));
        List<Evidence.Cell> cells = new ArrayList<>();
        for (Evidence evidence : Evidence.table(run)) {
            rows.add(row(evidence.invariant(), evidence.cells().stream().map(TextReport::cell)));
            cells.addAll(evidence.cells());
        }
        List<String> lines = new ArrayList<>(List.of(aligned(rows)));
        if (cells.stream().anyMatch(cell -> cell.verdict() == null)) {
            lines.add("- not checked by this layer");
        }
        if (cells.stream().anyMatch(Evidence.Cell::inPart)) {
            lines.add("* in part: the notes say what is not proved");
        }
        if (run.count(Verdict.VIOLATED) > 0
                && cells.stream().anyMatch(cell -> cell.verdict() == Verdict.INCONCLUSIVE)) {
            lines.add("A check stops at a violation, which leaves its other invariants open.");
        }
        return String.join("\n", lines);
    }

    private static String cell(Evidence.Cell cell) {
        return cell.verdict() == null ? "-" : cell.verdict().label() + (cell.inPart() ? "*" : "");
    }

    private static String faults(List<Fault> faults) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("fault", Stream.concat(Stream.of(Layer.values()).map(Layer::label), Stream.of("result"))));
        for (Fault fault : faults) {
            rows.add(row(
                    fault.name(),
                    Stream.concat(
                            fault.attempts().stream().map(Words::attempt),
                            Stream.of(fault.status().label()))));
        }
        return aligned(rows);
    }

    private static List<String> row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }

    private static String aligned(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
            }
            lines.add(line.toString().stripTrailing());
        }
        return String.join("\n", lines);
    }
}
