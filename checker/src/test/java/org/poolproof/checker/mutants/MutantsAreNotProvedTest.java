package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.prover.ProveEngine;

/** The prover against the planted faults of core: a few of them, or with {@code -Dpoolproof.faults=all} each one. */
class MutantsAreNotProvedTest {
    @TempDir
    Path folder;

    static Stream<String> faults() {
        return "all".equals(System.getProperty("poolproof.faults"))
                ? Catalogue.ALL.stream().map(Mutant::name)
                : Stream.of(
                        "thrown-yet-run",
                        "grow-first-no-recheck",
                        "grow-first-spare-miscounted",
                        "shrink-wakes-nobody",
                        "termination-signal-lost",
                        "pool-size-not-volatile");
    }

    private RunOptions options(List<Path> classPath, String invariant) {
        return new RunOptions(classPath, null, List.of("induction/" + invariant), Shard.WHOLE, false, folder);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void invariantThatAFaultBreaksIsNotProved(String name) throws Exception {
        Mutant fault = Mutants.find(name, List.of());
        MutatedClasses planted = fault.plant(List.of(), folder);
        if (planted.changesCore() && !fault.invariant().equals(GeneralProperty.AS_DOCUMENTED.label())) {
            List<Check> checks = new ArrayList<>();
            new ProveEngine().run(options(planted.classPath(), fault.invariant()), checks::add);
            // The proof is of sequentially consistent accesses, and refuses to read any other.
            assertEquals(
                    List.of(
                            OrderMutants.ALL.contains(fault) || name.equals("limits-not-volatile")
                                    ? Verdict.INCONCLUSIVE
                                    : Verdict.VIOLATED),
                    checks.stream().map(Check::verdict).toList(),
                    checks::toString);
        }
    }

    @Test
    void refutationHasOneThreadsPathAndAConcreteRun() throws Exception {
        Check check = Collector.run(
                        Layer.PROVE,
                        new ProofsWithRuns(new ProveEngine(), "no-look-after-release"),
                        options(List.of(), "never-stranded"))
                .checks()
                .get(0);

        assertEquals(Verdict.VIOLATED, check.verdict(), check::toString);
        assertTrue(check.trace().text().contains("; owes"), check::toString);
        assertFalse(check.trace().steps().isEmpty(), check::toString);
    }
}
