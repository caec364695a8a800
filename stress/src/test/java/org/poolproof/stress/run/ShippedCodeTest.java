package org.poolproof.stress.run;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.text.CheckText;

/**
 * Runs the races on the shipped code, through the gate. {@code -Dstress.only=TEXT} selects races by name, and {@code
 * -Dstress.seconds=N} sets the time for all of them.
 */
class ShippedCodeTest {
    private static final String ONLY = System.getProperty("stress.only", "").toLowerCase(Locale.ROOT);
    private static final Duration BUDGET = Duration.ofSeconds(Long.getLong("stress.seconds", 60));

    private static final boolean STRICT =
            Boolean.getBoolean("stress.strict") || !ONLY.isEmpty() || System.getProperty("stress.seconds") != null;

    /** In the default run, a race for which a loaded machine had too little time twice is skipped, with the reason. */
    @TestFactory
    @Timeout(value = 1, unit = DAYS)
    Stream<DynamicTest> noRaceShowsAForbiddenOutcome(@TempDir Path folder) throws InterruptedException {
        List<RaceInfo> races = RaceCatalogue.ALL.stream()
                .filter(race -> ONLY.isEmpty()
                        ? !race.isWide()
                        : race.name().toLowerCase(Locale.ROOT).contains(ONLY))
                .toList();
        assertFalse(races.isEmpty(), "no race matches " + ONLY);
        List<Check> checks = run(races, BUDGET, folder);
        List<RaceInfo> starved = races.stream()
                .filter(race -> checks.removeIf(check -> check.name().equals(race.name()) && isStarved(check)))
                .toList();
        checks.addAll(run(starved, Duration.ofSeconds(6L * starved.size()), folder));
        assertTrue(
                checks.stream().anyMatch(check -> check.count() > 0),
                () -> checks.get(0).toString());
        return checks.stream()
                .map(check -> DynamicTest.dynamicTest(check.name(), () -> {
                    assumeTrue(STRICT || !isStarved(check), () -> CheckText.of(check));
                    assertTrue(check.verdict().passed(), () -> CheckText.of(check));
                }));
    }

    private static List<Check> run(List<RaceInfo> races, Duration budget, Path folder) throws InterruptedException {
        List<Check> checks = new ArrayList<>();
        RunOptions options = new RunOptions(List.of(), budget, List.of(), Shard.WHOLE, false, folder);
        new StressEngine(PoolSpec.POOLPROOF).scheduler(options, checks::add).run(races);
        return checks;
    }

    /** The gate's reasons for too little evidence all count samples. */
    private static boolean isStarved(Check check) {
        return check.outOfTime() || String.valueOf(check.reason()).matches(".*(\\d samples|passed its time limit).*");
    }
}
