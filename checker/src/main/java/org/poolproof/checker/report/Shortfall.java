package org.poolproof.checker.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.Budget;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.text.Formats;

/**
 * The checks and planted faults that a run's budget did not reach, told once for all of them.
 *
 * @param repeat the whole command, with a budget that should do
 */
public record Shortfall(String summary, List<String> repeat) {

    /** Machines differ, and the checks that did not run may be the larger ones. */
    private static final int MARGIN = 2;

    /** What a planted fault is taken to cost, if the run has judged none. */
    private static final double SECONDS_A_FAULT = 30;

    /** Whether the lack of time left {@code fault} open. */
    public static boolean covers(MutantResult fault) {
        return fault.status() == MutantResult.Status.INCONCLUSIVE
                && fault.attempts().stream().anyMatch(MutantResult.Attempt::outOfTime);
    }

    /** One for the checks and one for the planted faults, where any ran out of time. */
    public static List<Shortfall> of(Run run) {
        List<Shortfall> found = new ArrayList<>();
        if (run.checks().stream().anyMatch(Check::outOfTime)) {
            partsOf(run, false).findFirst().ifPresent(part -> found.add(ofChecks(run, part)));
        }
        if (run.faults().stream().anyMatch(Shortfall::covers)) {
            partsOf(run, true).findFirst().ifPresent(part -> found.add(ofFaults(run, part)));
        }
        return found;
    }

    private static Stream<RunPart> partsOf(Run run, boolean plantsFaults) {
        return run.parts().stream().filter(part -> part.plantsFaults() == plantsFaults);
    }

    private static Shortfall ofChecks(Run run, RunPart part) {
        List<String> counts = new ArrayList<>();
        double quickRuns = 0;
        for (Layer layer : run.layers()) {
            List<Check> checks = run.checksOf(layer);
            long starved = checks.stream().filter(Check::outOfTime).count();
            if (starved > 0) {
                counts.add(Formats.number(starved) + " of " + layer.label());
                double mean = checks.stream()
                        .filter(check -> !check.outOfTime())
                        .mapToDouble(Check::seconds)
                        .average()
                        .orElse(0);
                double needed = Math.max(
                        layer.quickSeconds() / (double) part.shard().count(),
                        mean * checks.size() / shardsLike(run, part));
                quickRuns = Math.max(quickRuns, needed / layer.quickSeconds());
            }
        }
        double seconds =
                quickRuns * part.layers().stream().mapToInt(Layer::quickSeconds).sum();
        long starved = run.checks().stream().filter(Check::outOfTime).count();
        return advise(run, part, Formats.counted(starved, "check") + " (" + String.join(", ", counts) + ")", seconds);
    }

    private static Shortfall ofFaults(Run run, RunPart part) {
        long starved = run.faults().stream().filter(Shortfall::covers).count();
        double mean = run.faults().stream()
                .filter(fault -> !covers(fault))
                .mapToDouble(MutantResult::seconds)
                .average()
                .orElse(SECONDS_A_FAULT);
        double seconds = mean * run.faults().size() / shardsLike(run, part);
        return advise(run, part, Formats.counted(starved, "planted fault"), seconds);
    }

    private static long shardsLike(Run run, RunPart part) {
        return partsOf(run, part.plantsFaults()).count();
    }

    private static Shortfall advise(Run run, RunPart part, String what, double seconds) {
        List<String> repeat = part.commandFor(shardsLike(run, part) == 1 ? part.shard() : Shard.WHOLE);
        int option = repeat.lastIndexOf("--budget");
        double given = 0;
        if (option >= 0) {
            given = (double) Budget.parse(repeat.get(option + 1)).toSeconds();
            repeat.subList(option, option + 2).clear();
        }
        String budget = Budget.format(Duration.ofMinutes(
                (long) Math.ceil(MARGIN * Math.max(Math.max(given, 1), seconds) / 60)));
        repeat.addAll(List.of("--budget", budget));
        return new Shortfall(
                "The time ran out for " + what + ". By an estimate, --budget " + budget
                        + (part.shard().equals(Shard.WHOLE) ? "" : " for each shard") + " would do.",
                repeat);
    }
}
