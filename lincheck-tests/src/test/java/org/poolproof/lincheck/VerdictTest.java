package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.lincheck.harness.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.harness.Situation.RAN;
import static org.poolproof.lincheck.harness.Situation.TIMED_OUT;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.harness.SwitchPoints;
import org.poolproof.lincheck.meter.Effort;

/** A pass says how much it ran, and a run that tested nothing is no pass. */
class VerdictTest extends Runs {
    @Test
    void theCountIsTheInvocationsThatWereMade() {
        AtomicInteger played = new AtomicInteger();
        Race race = Race.onPool("counted", 1_000, harness -> {
            // Lincheck undoes what an invocation writes to older objects, but not inside its ignored sections.
            harness.table.isOver(() -> played.incrementAndGet() > 0);
            harness.race(SwitchPoints::step, SwitchPoints::step);
        });

        Check result = run(race);

        assertPassed(result);
        assertEquals(played.get(), result.count());
        assertTrue(played.get() > 1 && played.get() < 1_000, "the schedules should run out: " + played);
    }

    @Test
    void aKeepAliveTimeThatNeverRanOutIsInconclusive() {
        Race race = Race.onPool("patient", 2, VerdictTest::runOneTask).needing(RAN, TIMED_OUT);
        assertInconclusive("no schedule in which a worker's keep-alive time ran out", run(race));
    }

    @Test
    void aFactoryThatNeverFailedIsInconclusive() {
        Race race = Race.onPool("lucky", 2, VerdictTest::runOneTask).needing(FACTORY_FAILED);
        assertInconclusive("no schedule in which the thread factory failed", run(race));
    }

    @Test
    void aCheckThatTheBudgetCutsShortIsInconclusive() {
        Check result = WordChecks.MODEL.run(new Effort(1, Duration.ZERO, Duration.ZERO), folder);
        assertInconclusive("the budget ran out after 1 of", result);
        assertTrue(result.outOfTime());
    }

    @Test
    void moreTimeBuysMoreInvocations() {
        Race race = Race.onPool("deep", 1, VerdictTest::runOneTask);
        assertEquals(1, run(race).count());
        // It ends early, when no schedule is left.
        Check deep = race.run(new Effort(1, Duration.ofHours(1), null), folder);
        assertPassed(deep);
        assertTrue(deep.count() > 1);
    }

    @Test
    void anExceptionOnARacersThreadIsAViolation() {
        Race race = Race.onPool(
                "throwing",
                2,
                harness -> harness.race(() -> {
                    throw new IllegalStateException();
                }));
        assertViolated(AS_DOCUMENTED, run(race));
    }

    private static void runOneTask(Harness harness) {
        ThreadPoolExecutor pool = harness.pool(0, 1, 1);
        harness.execute(pool, "A");
        harness.shutdown(pool);
        harness.finish(pool);
    }
}
