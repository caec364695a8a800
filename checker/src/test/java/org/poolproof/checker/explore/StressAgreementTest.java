package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Shutdown;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.stress.run.StressEngine;

class StressAgreementTest {
    /** The scenario that each of these races runs on real threads. */
    private static final Map<String, Scenario> RACES = Map.of(
            "ExecuteAgainstShutdown",
            Scenario.builder().submitters(1).core(0).max(1).build(),
            "ExecuteAgainstShutdownNow",
            Scenario.builder()
                    .submitters(1)
                    .core(0)
                    .max(1)
                    .shutdown(Shutdown.NOW)
                    .build(),
            "TwoSubmittersAtTheMaximum",
            Scenario.builder().core(0).max(1).queue(0).shutdown(Shutdown.NONE).build());

    @Test
    void everyOutcomeThatJcstressSeesIsInTheExplorersSet(@TempDir Path dir) throws InterruptedException {
        RunOptions options = new RunOptions(List.of(), null, List.copyOf(RACES.keySet()), Shard.WHOLE, false, dir);
        List<Check> checks = Collector.run(Layer.STRESS, new StressEngine(PoolSpec.POOLPROOF), options)
                .checks();
        RACES.forEach((race, scenario) -> {
            SearchResult searched = ReductionsTest.explore(PoolSpec.POOLPROOF, scenario, Reductions.ALL);
            assertNull(searched.reason());
            List<String> seen = checks.stream()
                    .filter(check -> check.name().equals(race))
                    .flatMap(check -> check.outcomes().stream())
                    .filter(outcome -> outcome.count() > 0)
                    .map(Check.Outcome::id)
                    .toList();
            assertFalse(seen.isEmpty(), race + " saw nothing");
            seen.forEach(fates -> assertTrue(searched.outcomes().contains(counted(fates)), race + ": " + fates));
        });
    }

    private static String counted(String fates) {
        List<String> each = List.of(fates.split(", ", -1));
        return Collections.frequency(each, "ran") + ", " + Collections.frequency(each, "rejected") + ", "
                + Collections.frequency(each, "handed back");
    }
}
