package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.text.CheckText;
import org.poolproof.checks.text.Formats;

/** What the templates of {@code index.html} read, by the names of these components. */
record Page(
        Run run,
        String title,
        String tally,
        String command,
        String time,
        boolean aboutAPool,
        List<String> runNotes,
        List<LayerView> tiles,
        List<LayerView> layers,
        List<InvariantRow> invariants,
        List<Counterexample> counterexamples,
        List<Counterexample> witnesses,
        @Nullable Drawing graph,
        List<Open> open,
        List<MutantRow> faults,
        List<PartRow> parts) {

    record LayerView(
            String layer,
            String covers,
            String verdict,
            String checkCount,
            String amount,
            List<String> notes,
            List<CheckRow> checks) {}

    record CheckRow(
            Check check,
            String checked,
            String amount,
            String time,
            boolean sampled,
            boolean unfolded,
            List<OutcomeRow> outcomes,
            String repeat) {}

    /** {@code bar} is the width of its bar in percent, on a logarithmic scale. */
    record OutcomeRow(String id, String kind, String grade, String count, String share, long bar, String description) {}

    record InvariantRow(String name, String statement, List<Cell> cells) {}

    /** {@code kind} names a style, and is {@code none} where there is nothing to show. */
    record Cell(String kind, String label, String detail) {}

    record Open(String layer, String name, String reason, String repeat) {}

    record MutantRow(MutantResult fault, List<Cell> cells, String repeat) {}

    record PartRow(RunPart part, String command, String cpus, String time) {}

    static Page of(Run run) {
        List<Check> violated = run.checksWith(Verdict.VIOLATED);
        List<Check> witnessed = run.checks().stream()
                .filter(check -> check.verdict().passed() && check.trace() != null)
                .toList();
        RunPart first = run.parts().get(0);
        return new Page(
                run,
                title(run),
                Words.tally(run),
                command(first.commandFor(run.parts().size() == 1 ? first.shard() : Shard.WHOLE)),
                Formats.time(run.seconds()),
                run.isAboutAPool(),
                notes(run, null),
                Stream.of(Layer.values()).map(layer -> layerView(run, layer)).toList(),
                run.layers().stream().map(layer -> layerView(run, layer)).toList(),
                run.layers().isEmpty()
                        ? List.of()
                        : Evidence.table(run).stream().map(Page::invariantRow).toList(),
                numbered(violated, 1),
                numbered(witnessed, violated.size() + 1),
                run.graph() == null ? null : Drawing.of(run.graph()),
                open(run),
                run.faults().stream().map(Page::faultRow).toList(),
                run.parts().stream().map(Page::partRow).toList());
    }

    private static List<Counterexample> numbered(List<Check> checks, int first) {
        return IntStream.range(0, checks.size())
                .mapToObj(i -> Counterexample.of(first + i, checks.get(i)))
                .toList();
    }

    private static List<Open> open(Run run) {
        List<Open> open = new ArrayList<>();
        for (Shortfall shortfall : Shortfall.of(run)) {
            open.add(new Open("budget", "out of time", shortfall.summary(), command(shortfall.repeat())));
        }
        for (Check check : run.checksWith(Verdict.INCONCLUSIVE)) {
            if (!check.outOfTime()) {
                open.add(new Open(
                        check.layer().label(), check.name(), String.valueOf(check.reason()), command(check.repeat())));
            }
        }
        return open;
    }

    private static String command(List<String> arguments) {
        return Words.PROGRAM + " " + Formats.shell(arguments);
    }

    private static List<OutcomeRow> outcomes(Check check) {
        long all = check.outcomes().stream().mapToLong(Check.Outcome::count).sum();
        return check.outcomes().stream()
                .map(outcome -> outcomeRow(outcome, Math.max(all, 1)))
                .toList();
    }

    private static OutcomeRow outcomeRow(Check.Outcome outcome, long all) {
        double percent = 100.0 * outcome.count() / all;
        return new OutcomeRow(
                outcome.id(),
                outcome.allowed() ? "allowed" : "forbidden",
                outcome.expectation(),
                Formats.number(outcome.count()),
                percent > 0 && percent < 0.01 ? "<0.01%" : String.format(Locale.ROOT, "%.2f%%", percent),
                Math.round(100 * Math.log1p((double) outcome.count()) / Math.log1p((double) all)),
                outcome.description());
    }

    private static String title(Run run) {
        return switch (run.status()) {
            case PASSED -> run.checks().isEmpty() ? "No planted fault survived" : "Every check passed";
            case INCONCLUSIVE -> "No violation found, but not everything was checked";
            case VIOLATED -> {
                List<String> refuted = run.checks().stream()
                        .flatMap(check -> check.violated().stream())
                        .distinct()
                        .toList();
                if (run.count(Verdict.VIOLATED) == 0) {
                    yield Formats.counted(run.count(MutantResult.Status.SURVIVED), "planted fault")
                            + " survived every layer";
                }
                yield switch (refuted.size()) {
                    case 0 -> "A check is violated";
                    case 1 -> refuted.get(0) + " is violated";
                    case 2 -> String.join(" and ", refuted) + " are violated";
                    default -> refuted.size() + " invariants are violated";
                };
            }
        };
    }

    private static List<String> notes(Run run, @Nullable Layer layer) {
        return run.notes().stream()
                .filter(note -> note.layer() == layer)
                .map(Run.Note::text)
                .toList();
    }

    private static LayerView layerView(Run run, Layer layer) {
        List<Check> checks = run.checksOf(layer);
        return new LayerView(
                layer.label(),
                switch (layer) {
                    case PROVE -> "Every word, bound and number of threads";
                    case EXPLORE -> "Every interleaving of bounded scenarios";
                    case LINCHECK -> "Linearizability, on sampled schedules";
                    case STRESS -> "The real JIT and memory model";
                },
                Check.weakest(layer, checks).label(),
                Formats.counted(checks.size(), "check"),
                CheckText.amount(layer, checks.stream().mapToLong(Check::count).sum()),
                notes(run, layer),
                checks.stream().map(Page::checkRow).toList());
    }

    static CheckRow checkRow(Check check) {
        return new CheckRow(
                check,
                String.join(", ", check.invariants()),
                CheckText.amount(check.layer(), check.count()),
                Formats.time(check.seconds()),
                check.layer().pass() == Verdict.SAMPLED,
                check.verdict() == Verdict.EXHAUSTED && !check.outcomes().isEmpty(),
                outcomes(check),
                command(check.repeat()));
    }

    private static InvariantRow invariantRow(Evidence evidence) {
        return new InvariantRow(
                evidence.invariant(),
                evidence.statement(),
                evidence.cells().stream()
                        .map(cell -> cell.verdict() == null
                                ? new Cell("none", "not checked", "")
                                : new Cell(
                                        cell.verdict().label(),
                                        cell.verdict().label() + (cell.inPart() ? " in part" : ""),
                                        Formats.counted(cell.checks(), "check")))
                        .toList());
    }

    private static MutantRow faultRow(MutantResult fault) {
        return new MutantRow(
                fault,
                fault.attempts().stream().map(Page::attemptCell).toList(),
                fault.status() == MutantResult.Status.CAUGHT ? "" : command(fault.repeat()));
    }

    private static Cell attemptCell(MutantResult.Attempt attempt) {
        String detail = attempt.detail() == null ? "" : attempt.detail();
        return switch (attempt.status()) {
            case NOT_RUN -> new Cell("none", "not run", detail);
            // One layer's miss is no failure: each sees its own kinds of fault.
            case SURVIVED -> new Cell("missed", "survived", detail);
            default -> new Cell(attempt.status().label(), Words.attempt(attempt), detail);
        };
    }

    private static PartRow partRow(RunPart part) {
        return new PartRow(
                part,
                command(part.commandFor(part.shard())),
                Formats.counted(part.machine().cpus(), "CPU"),
                Formats.time(part.seconds()));
    }
}
