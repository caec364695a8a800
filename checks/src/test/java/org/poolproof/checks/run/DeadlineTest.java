package org.poolproof.checks.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;

class DeadlineTest {
    private Duration clock = Duration.ofDays(-3);
    private final Deadline minute = new Deadline(Duration.ofMinutes(1), () -> clock.toNanos());

    @Test
    void timeThatOneTurnLeavesGoesToThoseAfterIt() {
        assertEquals(Duration.ofSeconds(10), minute.share(List.of(1, 2, 3), claim -> claim));
        clock = clock.plusSeconds(5);
        assertEquals(Duration.ofSeconds(22), minute.share(List.of(2, 3), claim -> claim));
        assertEquals(Duration.ofSeconds(11), minute.share(5));
    }

    @Test
    void onlyAnOpenCheckPastTheDeadlineIsOutOfTime() {
        Check.Draft draft = Check.of(Layer.STRESS, "race", List.of(), List.of()).measured(1, 1);
        assertFalse(minute.explain(draft.inconclusive("too few")).outOfTime());
        clock = clock.plusMinutes(1);
        assertTrue(minute.explain(draft.inconclusive("too few")).outOfTime());
        assertFalse(minute.explain(draft.passed()).outOfTime());
    }

    @Test
    void noBudgetIsNeverSpent() {
        Deadline none = new Deadline(null, () -> clock.toNanos());
        clock = clock.plusDays(10_000);
        assertFalse(none.hasPassed());
    }
}
