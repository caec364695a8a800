package org.poolproof.checker.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.poolproof.checker.report.Run;
import org.poolproof.checker.report.Shortfall;
import org.poolproof.checker.report.TextReport;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.text.CheckText;
import org.poolproof.checks.text.Formats;

/** Standard output: a line a result, and progress in between. Safe to call from several threads. */
final class Terminal {
    /** Often enough for CI servers that end a silent job, and seldom enough for their logs. */
    private static final long PLAIN_PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(15);

    private static final String ERASE_LINE = "\r\033[K";

    /** With wrapping off the progress line stays one row, however narrow the window. */
    private static final String DIM_UNWRAPPED = "\033[?7l\033[2m%s\033[0m\033[?7h";

    private final PrintWriter out;
    private final boolean live;
    private final TextReport text;
    private final Set<Object> shown = new HashSet<>();
    private boolean afterBlankLine = true;
    private long lastLine = System.nanoTime();

    /**
     * Prints to {@code out}.
     *
     * @param live whether a person watches, so that colours and a rewritten line are welcome
     * @param program how repeat commands begin
     */
    Terminal(PrintWriter out, boolean live, String program) {
        this.out = out;
        this.live = live;
        this.text = new TextReport(program);
    }

    PrintWriter out() {
        return out;
    }

    boolean live() {
        return live;
    }

    synchronized void progress(String layer, String status) {
        String line = String.format(Locale.ROOT, "%-8s  %-12s  %s", layer, "running", status.replace('\n', ' '));
        if (live) {
            out.print(ERASE_LINE + DIM_UNWRAPPED.replace("%s", Formats.printable(line)));
            out.flush();
        } else if (System.nanoTime() - lastLine > PLAIN_PROGRESS_NANOS) {
            print(line);
        }
    }

    synchronized void clearProgress() {
        if (live) {
            out.print(ERASE_LINE);
            out.flush();
        }
    }

    /** {@code brief} leaves the notes of a pass to the report, but for those that limit a proof. */
    synchronized void check(Check check, boolean brief) {
        shown.add(check);
        if (check.outOfTime() && !isFirstOutOfTime()) {
            return;
        }
        printColoured(CheckText.line(check));
        if (!brief || check.verdict() == Verdict.PROVED || !check.verdict().passed()) {
            if (check.replay() != null) {
                // Each replay is told of, even in the same words as another.
                shown.remove(check.notes().get(0));
            }
            check.notes().forEach(this::note);
        }
        if (!check.verdict().passed()) {
            print("\n" + text.failure(check) + "\n");
        } else if (check.trace() != null) {
            print("\n" + CheckText.witness(check) + "\n");
        } else if (!brief && check.layer() == Layer.EXPLORE && !check.outcomes().isEmpty()) {
            print("\n" + CheckText.outcomes(check) + "\n");
        }
    }

    synchronized void fault(MutantResult fault) {
        shown.add(fault);
        if (Shortfall.covers(fault) && !isFirstOutOfTime()) {
            return;
        }
        printColoured(TextReport.line(fault));
        if (fault.status() == MutantResult.Status.SURVIVED || fault.status() == MutantResult.Status.INCONCLUSIVE) {
            print("\n" + text.failure(fault) + "\n");
        }
    }

    /** The others are summed up at the end. */
    private boolean isFirstOutOfTime() {
        return shown.add(Shortfall.class);
    }

    /** Prints a sentence once, however many checks carry it. */
    synchronized void note(String sentence) {
        if (shown.add(sentence)) {
            print(CheckText.note(sentence));
        }
    }

    /** Prints the failures that were not printed as they came, then the tables and the judgement. */
    synchronized void conclude(Run run, Path page) {
        run.checks().stream()
                .filter(check -> !check.verdict().passed() && !shown.contains(check))
                .forEach(check -> check(check, false));
        run.faults().stream()
                .filter(fault -> fault.status() != MutantResult.Status.CAUGHT && !shown.contains(fault))
                .forEach(this::fault);
        Shortfall.of(run).forEach(shortfall -> print("\n" + text.failure(shortfall)));
        printColoured("\n" + TextReport.tables(run) + "\n\n" + TextReport.conclusion(run));
        print("Report: " + page);
    }

    private void print(String lines) {
        emit(Formats.printable(lines));
    }

    private void printColoured(String lines) {
        String plain = Formats.printable(lines);
        emit(
                live
                        ? plain.replaceAll(
                                        "(?m)(?<=^|  )(proved|exhausted|sampled|caught|PASSED)\\b", "\033[32m$1\033[0m")
                                .replaceAll("(?m)(?<=^|  )(violated|survived|VIOLATED)\\b", "\033[1;31m$1\033[0m")
                                .replaceAll("(?m)(?<=^|  )(inconclusive|INCONCLUSIVE)\\b", "\033[33m$1\033[0m")
                        : plain);
    }

    private void emit(String lines) {
        clearProgress();
        String spaced = afterBlankLine && lines.startsWith("\n") ? lines.substring(1) : lines;
        out.println(spaced.replace("\n", System.lineSeparator()));
        afterBlankLine = lines.endsWith("\n");
        out.flush();
        lastLine = System.nanoTime();
    }
}
