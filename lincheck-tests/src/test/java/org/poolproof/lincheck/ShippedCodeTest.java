package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every check, on the shipped classes. {@code -Dlincheck.share=1} gives each the effort that the command does. */
class ShippedCodeTest {
    private static final Effort EFFORT = new Effort(
            Double.parseDouble(System.getProperty("lincheck.share", "0.15")), Duration.ZERO, Effort.QUICK.limit());

    @TestFactory
    Stream<DynamicTest> keepsItsPromises() {
        return Checks.of(PoolSource.POOLPROOF).stream()
                .map(check -> DynamicTest.dynamicTest(check.name(), () -> {
                    Outcome outcome = check.run(EFFORT);
                    assertEquals(Outcome.Kind.PASSED, outcome.kind(), () -> check.name() + ": " + outcome);
                }));
    }

    @Test
    void eachNameSelectsOneCheck() {
        List<String> names = Checks.of(PoolSource.POOLPROOF).stream()
                .map(LincheckCheck::name)
                .toList();
        for (String name : names) {
            assertEquals(
                    List.of(name),
                    names.stream().filter(other -> other.contains(name)).toList());
        }
    }
}
