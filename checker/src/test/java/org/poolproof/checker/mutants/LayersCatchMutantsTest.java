package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

/** The real layers against real faults. {@code -Dpoolproof.faults=all} takes the whole catalogue. */
class LayersCatchMutantsTest {
    private static final List<String> ONE_FOR_EACH_LAYER =
            List.of("increment-without-cas", "reserved-worker-dropped", "no-recheck-under-lock", "limits-not-volatile");

    @TempDir
    Path dir;

    @Test
    void eachLayerCatchesAFaultByRefutingTheDeclaredInvariant() throws InterruptedException {
        List<String> only = "all".equals(System.getProperty("poolproof.faults")) ? List.of() : ONE_FOR_EACH_LAYER;
        Table table = new Table();
        new MutantsEngine(MutantsOptions.DEFAULT)
                .run(new RunOptions(List.of(), null, only, Shard.WHOLE, false, dir), table);

        Set<Layer> catchers = EnumSet.noneOf(Layer.class);
        for (MutantResult fault : table.faults) {
            MutantResult.Attempt caught = fault.attempts().stream()
                    .filter(attempt -> attempt.status() == MutantResult.Status.CAUGHT)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(fault));
            String refuted = caught.detail().substring(0, caught.detail().indexOf(" refuted by "));
            assertTrue(refuted.contains(fault.invariant()), fault.toString());
            catchers.add(caught.layer());
        }
        assertEquals(EnumSet.allOf(Layer.class), catchers);
    }

    @Test
    void exploringAFaultGivesItsCounterexampleAndNothingElse() throws InterruptedException {
        MutantExplorer explorer = new MutantExplorer("no-recheck-after-offer", ExploreOptions.DEFAULT);
        List<Check> checks =
                Collector.run(Layer.EXPLORE, explorer, RunOptions.quick(dir)).checks();
        assertEquals(1, checks.size());
        assertEquals(List.of("never-stranded"), checks.get(0).violated());
        assertTrue(checks.get(0).trace().steps().stream()
                .anyMatch(step -> step.where().startsWith("Protocol.java:")));
    }
}
