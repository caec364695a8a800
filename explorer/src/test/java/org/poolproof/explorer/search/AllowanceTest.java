package org.poolproof.explorer.search;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;

class AllowanceTest {
    private static Check stoppedBy(Allowance allowance, long bytes) {
        return Allowance.explain(Check.of(Layer.EXPLORE, "a search", List.of(), List.of())
                .inconclusive(allowance.objection(0, bytes) + "; no violation within 5 steps"));
    }

    @Test
    void blamesTheBudgetWhenTimeRanOut() {
        assertTrue(stoppedBy(new Allowance(Duration.ZERO, 1), 0).outOfTime());
    }

    @Test
    void doesNotBlameTheBudgetWhenMemoryRanOut() {
        Check check = stoppedBy(new Allowance(null, 1), Long.MAX_VALUE);
        assertTrue(check.reason().contains("memory"), check.reason());
        assertFalse(check.outOfTime());
    }
}
