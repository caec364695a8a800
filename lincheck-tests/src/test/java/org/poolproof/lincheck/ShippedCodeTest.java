package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.meter.Effort;
import org.poolproof.lincheck.meter.LincheckCheck;

/** Every check, on the shipped classes. {@code -Dlincheck.share=1} gives each the effort that the command does. */
class ShippedCodeTest extends Runs {
    private static final Effort EFFORT =
            new Effort(Double.parseDouble(System.getProperty("lincheck.share", "0.15")), Duration.ZERO, null);

    @TestFactory
    Stream<DynamicTest> keepsItsPromises() {
        return LincheckChecks.of(PoolSpec.POOLPROOF).stream()
                .map(check -> DynamicTest.dynamicTest(check.name(), () -> {
                    Check result = check.run(EFFORT, folder);
                    assertPassed(result);
                }));
    }

    @Test
    void eachNameSelectsOneCheck() {
        List<String> names = LincheckChecks.of(PoolSpec.POOLPROOF).stream()
                .map(LincheckCheck::name)
                .toList();
        for (String name : names) {
            assertEquals(
                    List.of(name),
                    names.stream().filter(other -> other.contains(name)).toList());
        }
    }
}
