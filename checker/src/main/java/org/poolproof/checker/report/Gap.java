package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

/**
 * Work that was asked for and not done. It enters a run as an inconclusive row, so that a reader of the rows alone,
 * such as a CI server, cannot take the run for a pass.
 *
 * @param layer null for the table of planted faults
 * @param name in brackets, which no real check's name is
 */
public record Gap(@Nullable Layer layer, String name, String reason, List<String> repeat) {
    private static final String SKIPPED = "skipped";
    private static final String EMPTY = "(nothing checked)";
    private static final String NO_MATCH = "(no match for ";
    private static final String MISSING = "(missing shard ";

    /** A layer of {@code part} that did not reach its end; {@code what} is one word for how. */
    public static Gap of(RunPart part, @Nullable Layer layer, String what, String reason) {
        String shard = part.shard().equals(Shard.WHOLE) ? "" : " shard " + part.shard();
        return new Gap(layer, "(" + what + shard + ")", reason, part.commandFor(part.shard()));
    }

    /** A layer of {@code part} that the budget did not reach. */
    public static Gap skipped(RunPart part, @Nullable Layer layer) {
        return of(part, layer, SKIPPED, "the budget was spent before this layer began; give a larger --budget");
    }

    /** The gaps, one a layer, that the absence of a shard of {@code sibling}'s run leaves. */
    static List<Gap> missing(RunPart sibling, Shard shard) {
        String name = MISSING + shard + ")";
        String reason = "no results of shard " + shard + " were given";
        List<String> repeat = sibling.commandFor(shard);
        return sibling.plantsFaults()
                ? List.of(new Gap(null, name, reason, repeat))
                : sibling.layers().stream()
                        .map(layer -> new Gap(layer, name, reason, repeat))
                        .toList();
    }

    /**
     * The gaps of {@code part}'s command that no engine reports: a filter that matched nothing, and a layer that said
     * nothing.
     *
     * @param whole false for one shard of several, which may rightly get no check of some layer or filter
     */
    public static List<Gap> silences(Run run, RunPart part, boolean whole) {
        List<String> names = part.plantsFaults()
                ? run.faults().stream().map(MutantResult::name).toList()
                : run.checks().stream().map(Check::name).toList();
        Layer first = part.plantsFaults() ? null : part.layers().get(0);
        List<String> repeat = part.commandFor(whole ? Shard.WHOLE : part.shard());
        List<Gap> gaps = new ArrayList<>();
        if (whole) {
            for (String filter : part.only()) {
                if (names.stream().noneMatch(name -> !name.startsWith("(") && RunOptions.selects(filter, name))) {
                    gaps.add(
                            new Gap(first, NO_MATCH + filter + ")", "--only '" + filter + "' matched nothing", repeat));
                }
            }
        }
        if (whole && part.only().isEmpty()) {
            part.layers().stream()
                    .filter(layer -> run.checksOf(layer).isEmpty())
                    .forEach(layer -> gaps.add(new Gap(layer, EMPTY, "the layer reported no check", repeat)));
        }
        if (names.isEmpty() && gaps.isEmpty()) {
            gaps.add(new Gap(first, EMPTY, whole ? "nothing was reported" : "nothing fell to this shard", repeat));
        }
        return gaps;
    }

    /** Whether the row called {@code name} is a gap that other shards may fill. */
    static boolean isProvisional(String name) {
        return Stream.of(EMPTY, NO_MATCH, MISSING).anyMatch(name::startsWith);
    }

    /** {@code run} with a row for each of {@code gaps}. */
    public static Run mark(Run run, List<Gap> gaps) {
        List<Check> checks = new ArrayList<>(run.checks());
        List<MutantResult> faults = new ArrayList<>(run.faults());
        for (Gap gap : gaps) {
            if (gap.layer == null) {
                faults.add(new MutantResult(gap.name, gap.reason, null, List.of(), null, gap.repeat));
            } else {
                Check check =
                        Check.of(gap.layer, gap.name, List.of(), gap.repeat).inconclusive(gap.reason);
                checks.add(gap.name.startsWith("(" + SKIPPED) ? check.forLackOfTime() : check);
            }
        }
        return run.with(checks, faults);
    }
}
