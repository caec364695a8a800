package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.poolproof.checks.result.Property;

final class Outcomes {
    private Outcomes() {}

    static Outcome run(PoolSource source, String name) {
        return named(Checks.of(source), name).run(Effort.QUICK);
    }

    static LincheckCheck named(List<? extends LincheckCheck> checks, String name) {
        return checks.stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static void assertViolated(Property promise, Outcome outcome) {
        assertEquals(promise.label(), outcome.violated(), outcome::toString);
        assertTrue(outcome.invocations() > 0);
        assertTrue(outcome.account().contains("Thread 1") || !outcome.story().isEmpty(), outcome::toString);
    }

    static void assertInconclusive(String reason, Outcome outcome) {
        assertEquals(Outcome.Kind.INCONCLUSIVE, outcome.kind(), outcome::toString);
        assertTrue(outcome.sentence().contains(reason), outcome::toString);
    }
}
