package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.checker.explore.driver.PoolFact;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Shutdown;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Reductions.Way;
import org.poolproof.explorer.vm.Subject;

/** Each reduction leaves the verdict and the outcomes of a real pool as they are without it. */
class ReductionsTest {
    static final List<Reductions> COMBINATIONS = List.of(
            Reductions.ALL,
            Reductions.ALL.without(Way.SYMMETRY),
            Reductions.ALL.without(Way.MERGED_STEPS),
            Reductions.ALL.without(Way.IGNORED_STATISTICS),
            Reductions.ALL.without(Way.DEFERRED_READS),
            Reductions.ALL.without(Way.FORGOTTEN_RETRIES),
            Reductions.ALL.without(Way.SYMMETRY, Way.MERGED_STEPS, Way.IGNORED_STATISTICS, Way.DEFERRED_READS));

    private static final Classes CLASSES = new Classes(new ClassFiles(List.of()), Libraries.OURS);

    static Stream<Arguments> scenarios() {
        return Stream.of(
                arguments(PoolSpec.JDK, Scenario.of(2, 1, 1, 0, Shutdown.NONE).build(), false),
                arguments(PoolSpec.JDK, Scenario.of(1, 0, 1, 1, Shutdown.NOW).build(), false),
                arguments(
                        PoolSpec.JDK,
                        Scenario.of(1, 0, 2, 1, Shutdown.NONE).threadFailures(1).build(),
                        true),
                arguments(
                        PoolSpec.JDK,
                        Scenario.of(1, 0, 1, 1, Shutdown.GRACEFUL)
                                .threadFailures(1)
                                .build(),
                        true),
                arguments(
                        PoolSpec.POOLPROOF,
                        Scenario.of(2, 1, 1, 0, Shutdown.NONE).threadFailures(1).build(),
                        false),
                arguments(
                        PoolSpec.POOLPROOF,
                        Scenario.of(1, 0, 1, 1, Shutdown.NOW).build(),
                        false));
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void reductionsChangeNeitherVerdictNorOutcomes(PoolSpec pool, Scenario scenario, boolean violated) {
        SearchResult reduced = explore(pool, scenario, Reductions.ALL);
        assertEquals(violated, reduced.trace() != null);
        assertFalse(!violated && reduced.outcomes().isEmpty());
        for (Reductions reductions : COMBINATIONS.subList(1, COMBINATIONS.size())) {
            SearchResult other = explore(pool, scenario, reductions);
            assertNull(other.reason(), reductions.toString());
            assertEquals(violated, other.trace() != null, reductions.toString());
            if (!violated) {
                assertEquals(reduced.outcomes(), other.outcomes(), reductions.toString());
            }
        }
    }

    @Test
    void eachReductionSavesStates() {
        Scenario scenario = Scenario.builder().queue(0).shutdown(Shutdown.NONE).build();
        long reduced = explore(PoolSpec.POOLPROOF, scenario, Reductions.ALL).states();
        for (Reductions reductions : COMBINATIONS.subList(1, COMBINATIONS.size() - 1)) {
            assertTrue(explore(PoolSpec.POOLPROOF, scenario, reductions).states() > reduced, reductions.toString());
        }
    }

    /** Its outcomes say how many tasks ran, were rejected and were handed back. */
    static SearchResult explore(PoolSpec pool, Scenario scenario, Reductions reductions) {
        Subject subject = new BuiltInMatrix(pool)
                .single(scenario)
                .subject(
                        World.DEFAULT,
                        Variant.of(scenario.awaitsTermination())
                                .keeping(List.of(PoolFact.RAN, PoolFact.REJECTED, PoolFact.HANDED_BACK)));
        return new Exploration(subject, reductions, null, 2_000_000).run(CLASSES, (states, depth, bytes) -> null);
    }
}
