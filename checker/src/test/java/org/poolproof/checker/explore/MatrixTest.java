package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

class MatrixTest {
    private static final Matrix OURS = new BuiltInMatrix(PoolSpec.POOLPROOF);

    @Test
    void ourPoolPassesTheQuickMatrixWhichReachesEveryLineOfTheProtocol(@TempDir Path dir) throws InterruptedException {
        Collector run = Collector.run(Layer.EXPLORE, new ExploreEngine(ExploreOptions.DEFAULT), RunOptions.quick(dir));

        assertEquals(OURS.quick().size(), run.checks().size());
        for (Check check : run.checks()) {
            assertEquals(Verdict.EXHAUSTED, check.verdict(), check.toString());
        }
        assertTrue(
                run.notes().stream().anyMatch(note -> note.matches("All \\d+ lines of the protocol were reached.")),
                run.notes().toString());
    }

    @Test
    void everyPossiblePairOfSettingsMeetsInAScenarioOfTheMatrix() {
        Combinations combinations = new Combinations();
        List<Scenario> pairwise = combinations.pairwise();
        assertEquals(pairsIn(combinations.all()), pairsIn(pairwise));
        assertTrue(pairwise.size() < 60, "" + pairwise.size());

        List<String> names = new ArrayList<>();
        OURS.quick().forEach(check -> names.add(check.name));
        OURS.deeper().forEach(check -> names.add(check.name));
        assertEquals(names.size(), Set.copyOf(names).size(), "a name is used twice");
        assertTrue(Set.copyOf(names)
                .containsAll(combinations.all().stream().map(Scenario::name).toList()));
    }

    @Test
    void budgetThatEndsEarlyLeavesRequiredScenariosInconclusiveAndNamesTheRest(@TempDir Path dir)
            throws InterruptedException {
        RunOptions options = new RunOptions(List.of(), Duration.ZERO, List.of(), Shard.WHOLE, false, dir);
        Collector run = Collector.run(Layer.EXPLORE, new ExploreEngine(ExploreOptions.DEFAULT), options);

        assertEquals(OURS.quick().size(), run.checks().size());
        run.checks().forEach(check -> assertTrue(check.reason().contains("out of time"), check.toString()));
        assertTrue(
                run.notes().toString().contains("The budget did not reach"),
                run.notes().toString());
    }

    private static Set<String> pairsIn(List<Scenario> scenarios) {
        Set<String> pairs = new HashSet<>();
        for (Scenario s : scenarios) {
            String resize = s.resize() == null ? "none" : s.resize().max() > s.max() ? "up" : "down";
            List<Object> values = List.of(
                    s.submitters(),
                    s.core(),
                    s.max(),
                    s.queue(),
                    s.shutdown(),
                    s.coreTimeout(),
                    resize,
                    s.threadFailures());
            for (int one = 0; one < values.size(); one++) {
                for (int other = 0; other < one; other++) {
                    pairs.add(one + "=" + values.get(one) + " " + other + "=" + values.get(other));
                }
            }
        }
        return pairs;
    }
}
