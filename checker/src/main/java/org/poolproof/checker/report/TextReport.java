package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.text.CheckText;
import org.poolproof.checks.text.Formats;
import org.poolproof.checks.text.TextTable;

/** Results as plain text, for a terminal, a CI log or a failed test. No text ends in a line break. */
public final class TextReport {
    private final String program;

    /** Takes what the reader types to start the command, already quoted for a shell. */
    public TextReport(String program) {
        this.program = program;
    }

    /** One line for a planted fault. */
    public static String line(MutantResult fault) {
        String catchers = fault.attempts().stream()
                .filter(attempt -> attempt.status() == MutantResult.Status.CAUGHT)
                .map(attempt -> attempt.layer().label())
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "%-8s  %-12s  %s  (%s%s)",
                "mutants",
                fault.status().label(),
                fault.name(),
                catchers.isEmpty() ? "" : "by " + catchers + ", ",
                Formats.time(fault.seconds()));
    }

    /** Why a check did not pass, and the command that repeats it. */
    public String failure(Check check) {
        String account = CheckText.failure(check);
        return account + (account.contains("\n") ? "\n\n" : "\n") + repeat(check.repeat());
    }

    /** What each layer made of a fault that none caught, and the command that repeats it. */
    public String failure(MutantResult fault) {
        List<String> lines = new ArrayList<>(List.of(fault.sentence()));
        for (MutantResult.Attempt attempt : fault.attempts()) {
            if (attempt.status() != MutantResult.Status.NOT_RUN || attempt.detail() != null) {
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
        if (!run.checks().isEmpty() && !Evidence.table(run).isEmpty()) {
            blocks.add(invariants(run));
        }
        return String.join("\n\n", blocks);
    }

    /** The judgement of a run, in one line. */
    public static String conclusion(Run run) {
        return run.status().name() + " in " + Formats.time(run.seconds()) + ". " + Words.tally(run);
    }

    /** What the budget did not reach, and the command that should. */
    public String failure(Shortfall shortfall) {
        return shortfall.summary() + "\n" + repeat(shortfall.repeat());
    }

    private String repeat(List<String> arguments) {
        return "Repeat with: " + program + " " + Formats.shell(arguments);
    }

    private static String invariants(Run run) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("invariant", run.layers().stream().map(Layer::label)));
        List<Evidence.Cell> cells = new ArrayList<>();
        for (Evidence evidence : Evidence.table(run)) {
            rows.add(row(evidence.invariant(), evidence.cells().stream().map(TextReport::cell)));
            cells.addAll(evidence.cells());
        }
        List<String> lines = new ArrayList<>(List.of(TextTable.of(rows)));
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

    private static String faults(List<MutantResult> faults) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("fault", Stream.concat(Stream.of(Layer.values()).map(Layer::label), Stream.of("result"))));
        for (MutantResult fault : faults) {
            rows.add(row(
                    fault.name(),
                    Stream.concat(
                            fault.attempts().stream().map(Words::attempt),
                            Stream.of(fault.status().label()))));
        }
        return TextTable.of(rows);
    }

    private static List<String> row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }
}
