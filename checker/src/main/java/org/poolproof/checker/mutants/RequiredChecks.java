package org.poolproof.checker.mutants;

import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.poolproof.checker.explore.Reach;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;

/**
 * The checks that a fault has to pass in order to survive a layer.
 *
 * @param scenarios what each of the explorer's reaches; none if that is not known
 */
record RequiredChecks(List<Reach> scenarios) {
    /** A fault can make one thread count for hours. Scenarios that grow this many times are cut off. */
    private static final int SLOWDOWN = 3;

    private static final Duration LEAST_LIMIT = Duration.ofSeconds(15);
    private static final long LEAST_STATES = 20_000;

    static final RequiredChecks WHOLE = new RequiredChecks(List.of());

    /** Whether the explorer's checks for this fault are chosen by its line, so that its own hint is of no use. */
    boolean narrows(Mutant mutant, Layer layer) {
        return layer == Layer.EXPLORE && mutant.line() != null && !scenarios.isEmpty();
    }

    /** In parts, the quickest first. There is none if no scenario comes to the fault. */
    List<CheckSelection> of(Mutant mutant, Layer layer) {
        String line = mutant.line();
        if (line == null || !narrows(mutant, layer)) {
            return List.of(
                    Weakenings.isOne(mutant) && layer == Layer.EXPLORE
                            ? mutant.hints().get(0)
                            : CheckSelection.of(layer));
        }
        return scenarios.stream()
                .filter(scenario -> scenario.mayDependOn(line))
                .collect(Collectors.groupingBy(
                        scenario -> (int)
                                Math.log10(Math.max(1, (double) scenario.check().count())),
                        TreeMap::new,
                        Collectors.mapping(Reach::check, Collectors.toList())))
                .values()
                .stream()
                .map(RequiredChecks::part)
                .toList();
    }

    private static CheckSelection part(List<Check> unchanged) {
        double seconds = unchanged.stream().mapToDouble(Check::seconds).sum();
        long states = unchanged.stream().mapToLong(Check::count).max().orElse(0);
        return new CheckSelection(
                Layer.EXPLORE,
                unchanged.stream().map(Check::name).toList(),
                null,
                LEAST_LIMIT.plusSeconds((long) (SLOWDOWN * seconds)),
                LEAST_STATES + SLOWDOWN * states);
    }
}
