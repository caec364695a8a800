package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.checker.cli.Main;
import org.poolproof.checks.result.Layer;

/** A real JVM follows the explorer's counterexample to each planted fault that names a scenario, or cannot. */
@EnabledIfSystemProperty(named = "poolproof.faults", matches = "all")
class FaultsAreReplayedTest {

    static Stream<String> faults() {
        return Catalogue.ALL.stream()
                .filter(fault -> fault.hint(Layer.EXPLORE) != null)
                .map(Mutant::name);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void realJvmShowsThePlantedFault(String fault, @TempDir Path dir) {
        StringWriter output = new StringWriter();
        PrintWriter out = new PrintWriter(output, true);
        assertEquals(
                1,
                Main.run(List.of("explore", "--mutant", fault, "--replay", "--out", dir.toString()), out, out),
                output::toString);
        assertTrue(output.toString().contains(expectedFor(fault)), output::toString);
    }

    private static String expectedFor(String fault) {
        if (OrderMutants.ALL.stream().anyMatch(weakened -> weakened.name().equals(fault))) {
            return "Replay impossible: it needs a stale read";
        }
        // Its program fails in the set-up.
        return fault.equals("hole-not-counted") ? "Replay impossible: it has no steps" : "Replay confirmed";
    }
}
