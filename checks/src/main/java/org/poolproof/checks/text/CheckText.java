package org.poolproof.checks.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;

/** A check as plain text, for a terminal, a CI log or a failed test. No text ends in a line break. */
public final class CheckText {
    /** A longer cell goes on in the next line, so that it does not push the columns after it off the screen. */
    private static final int WIDEST_CELL = 72;

    private CheckText() {}

    /** All that there is to say: the line, the notes, and then the failure or the outcomes. It is safe to print. */
    public static String of(Check check) {
        StringBuilder text = new StringBuilder(line(check));
        check.notes().forEach(sentence -> text.append('\n').append(note(sentence)));
        String details = check.verdict().passed() ? paragraphs(witness(check), outcomes(check)) : failure(check);
        return Formats.printable(details.isEmpty() ? text.toString() : text + "\n\n" + details);
    }

    /** One line for a check. */
    public static String line(Check check) {
        return String.format(
                Locale.ROOT,
                "%-8s  %-12s  %s  (%s, %s)",
                check.layer().label(),
                check.verdict().label(),
                check.name(),
                amount(check.layer(), check.count()),
                Formats.time(check.seconds()));
    }

    /** A note, indented to stand under a {@link #line}. */
    public static String note(String sentence) {
        return "          note: " + sentence;
    }

    /** The run that a check passed by; empty if it has none. */
    public static String witness(Check check) {
        Trace trace = check.trace();
        return trace == null || !check.verdict().passed()
                ? ""
                : paragraphs(trace.summary(), trace.steps().isEmpty() ? "" : trace(trace));
    }

    /** Why a check did not pass: one sentence, then its trace and its outcomes. */
    public static String failure(Check check) {
        Trace trace = check.trace();
        return paragraphs(
                check.verdict() == Verdict.VIOLATED ? headline(check) : "Inconclusive: " + check.reason(),
                trace == null ? "" : trace(trace),
                outcomes(check));
    }

    /** The steps, a row each, and then the engine's own account. A column that no step fills is left out. */
    public static String trace(Trace trace) {
        boolean pool = trace.showsPool();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("  #", "thread", "step", "method", "where", "state", "workers", "queue"));
        for (Trace.Step step : trace.steps()) {
            rows.add(cells(
                    String.format(Locale.ROOT, "%3d", rows.size()),
                    step.thread(),
                    step.step(),
                    Objects.toString(step.method(), ""),
                    step.where(),
                    pool ? Objects.toString(step.state(), "-") : "",
                    pool ? Objects.toString(step.workers(), "-") : "",
                    pool ? step.queue().toString() : ""));
        }
        return paragraphs(
                TextTable.withoutEmptyColumns(rows),
                Objects.toString(trace.text(), "").stripTrailing());
    }

    /** The table of outcomes; empty if there are none. */
    public static String outcomes(Check check) {
        boolean sampled = check.layer().pass() == Verdict.SAMPLED;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("outcome", "samples", "expected", "meaning"));
        for (Check.Outcome outcome : check.outcomes()) {
            rows.add(cells(
                    outcome.id().isEmpty() ? "\"\"" : outcome.id(),
                    sampled ? Formats.number(outcome.count()) : "",
                    outcome.expectation(),
                    outcome.description()));
        }
        return TextTable.withoutEmptyColumns(rows);
    }

    /** What {@link Check#count} counts, such as {@code 98,593 states}. */
    public static String amount(Layer layer, long count) {
        return Formats.counted(
                count,
                switch (layer) {
                    case PROVE -> "obligation";
                    case EXPLORE -> "state";
                    case LINCHECK -> "invocation";
                    case STRESS -> "sample";
                });
    }

    /** The one sentence that leads a counterexample. */
    public static String headline(Check check) {
        Trace trace = check.trace();
        String summary = trace == null ? check.name() : trace.summary();
        List<String> refuted = check.violated();
        if (refuted.isEmpty() || summary.startsWith(refuted.get(0))) {
            return summary;
        }
        return String.join(" and ", refuted) + (refuted.size() == 1 ? " is" : " are") + " violated: " + summary;
    }

    private static List<String> cells(String... texts) {
        return Stream.of(texts).map(text -> TextTable.wrap(text, WIDEST_CELL)).toList();
    }

    private static String paragraphs(String... texts) {
        return Stream.of(texts).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n\n"));
    }
}
