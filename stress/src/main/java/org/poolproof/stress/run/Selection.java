package org.poolproof.stress.run;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;

/** Decides which races a run consists of, and says which it leaves out. */
final class Selection {
    /** The budget from which the wide races join the default set. */
    private static final Duration WIDE_BUDGET = Duration.ofMinutes(2);

    private Selection() {}

    /**
     * The races of this shard. A race that the user asked for stays in even if it cannot run here, and so comes out
     * inconclusive.
     *
     * @param fits whether this machine has enough processors for a race
     */
    static List<RaceInfo> choose(RunOptions options, PoolSpec pool, Predicate<RaceInfo> fits, Consumer<String> note) {
        List<RaceInfo> matching = RaceCatalogue.ALL.stream()
                .filter(race -> options.matches(race.name()))
                .toList();
        List<RaceInfo> applying = keep(
                matching,
                race -> race.declared().scope().fits(pool),
                "Left out for the pool " + pool.label() + ", as they need "
                        + (pool.isService() ? "" : "a shutdown, ")
                        + "parts of Poolproof or control over the pool",
                note);
        Predicate<RaceInfo> required = race -> !race.isWide() || isAskedFor(race, applying, options);
        Duration budget = options.budget();
        List<RaceInfo> bought = keep(
                applying,
                required.or(race -> budget != null && budget.compareTo(WIDE_BUDGET) >= 0),
                "Not run, as races with more than 2 actors need a budget of " + WIDE_BUDGET.toMinutes() + " minutes",
                note);
        // Processors count only after the split, since all shards must split the same list.
        return keep(
                options.select(bought, RaceInfo::name),
                required.or(fits),
                "Not run, as this machine has fewer processors than they have actors",
                note);
    }

    /** Whether some word of the filter selects this wide race and no race of the default set. */
    private static boolean isAskedFor(RaceInfo wide, List<RaceInfo> races, RunOptions options) {
        return options.only().stream()
                .anyMatch(word -> RunOptions.selects(word, wide.name())
                        && races.stream().noneMatch(race -> !race.isWide() && RunOptions.selects(word, race.name())));
    }

    private static List<RaceInfo> keep(
            List<RaceInfo> races, Predicate<RaceInfo> wanted, String whyNot, Consumer<String> note) {
        String dropped =
                races.stream().filter(wanted.negate()).map(RaceInfo::name).collect(joining(", "));
        if (!dropped.isEmpty()) {
            note.accept(whyNot + ": " + dropped + ".");
        }
        return races.stream().filter(wanted).toList();
    }
}
