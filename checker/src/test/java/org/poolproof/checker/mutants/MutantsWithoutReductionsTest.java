package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checker.explore.Study;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.replay.ReplayOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.search.Tactics;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions.Way;

/**
 * A planted fault gets the same verdicts from the reduced search and from the plain one. {@code -Dpoolproof.faults=all}
 * takes the whole catalogue.
 */
class MutantsWithoutReductionsTest {
    /** The second has several threads draft a state whose heap is empty. */
    private static final Set<String> QUICK = Set.of("no-recheck-after-offer", "spinner-flag-lazy");

    /** For a fault that has no scenario of its own. */
    private static final CheckSelection SMALL =
            CheckSelection.explored(Scenario.of(2, 1, 1, 1, Scenario.Shutdown.GRACEFUL));

    @TempDir
    Path dir;

    static Stream<String> faults() {
        boolean all = "all".equals(System.getProperty("poolproof.faults"));
        return Catalogue.ALL.stream().map(Mutant::name).filter(name -> all || QUICK.contains(name));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void verdictsAreTheSame(String name) throws InterruptedException {
        Mutant mutant = Mutants.find(name, List.of());
        CheckSelection hint = mutant.hint(Layer.EXPLORE);
        CheckSelection selection = Objects.requireNonNullElse(hint, SMALL);
        MutatedClasses mutated = mutant.plant(List.of(), dir);
        // Dead fields are erased from the first state on.
        World world = World.DEFAULT.with(Tactics.DEFAULT.largeFrom(1));
        Map<String, Verdict> reduced = verdicts(mutated, selection, world);
        assertFalse(reduced.isEmpty());
        assertEquals(verdicts(mutated, selection, world.without(Way.DEFERRED_READS)), reduced);
        assertTrue(hint == null || reduced.containsValue(Verdict.VIOLATED), reduced::toString);
    }

    private Map<String, Verdict> verdicts(MutatedClasses mutated, CheckSelection selection, World world)
            throws InterruptedException {
        ExploreOptions explore = new ExploreOptions(
                selection.scenario(),
                PoolSpec.POOLPROOF,
                Study.NONE,
                4_000_000L,
                world,
                null,
                Set.of(),
                ReplayOptions.NONE);
        RunOptions options = new RunOptions(mutated.classPath(), null, selection.only(), Shard.WHOLE, false, dir);
        return Collector.run(Layer.EXPLORE, new ExploreEngine(explore), options).checks().stream()
                .collect(Collectors.toMap(Check::name, Check::verdict));
    }
}
