package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.lincheck.Outcomes.assertInconclusive;
import static org.poolproof.lincheck.Outcomes.assertViolated;
import static org.poolproof.lincheck.Situation.FACTORY_FAILED;
import static org.poolproof.lincheck.Situation.RAN;
import static org.poolproof.lincheck.Situation.TIMED_OUT;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.poolproof.executor.ThreadPoolExecutor;

/** A pass says how much it ran, and a run that tested nothing is no pass. */
class VerdictTest {
    @Test
    void theCountIsTheInvocationsThatWereMade() {
        AtomicInteger played = new AtomicInteger();
        Race race = Race.onPool("counted", 1_000, stage -> {
            // Lincheck undoes what an invocation writes to older objects, but not inside its ignored sections.
            stage.roll.isOver(() -> played.incrementAndGet() > 0);
            stage.race(Turn::step, Turn::step);
        });

        Outcome outcome = race.run(Effort.QUICK);

        assertEquals(Outcome.Kind.PASSED, outcome.kind(), outcome::toString);
        assertEquals(played.get(), outcome.invocations());
        assertTrue(played.get() > 1 && played.get() < 1_000, "the schedules should run out: " + played);
    }

    @Test
    void aKeepAliveTimeThatNeverRanOutIsInconclusive() {
        Race race = Race.onPool("patient", 2, VerdictTest::runOneTask).needing(RAN, TIMED_OUT);
        assertInconclusive("no schedule in which a worker's keep-alive time ran out", race.run(Effort.QUICK));
    }

    @Test
    void aFactoryThatNeverFailedIsInconclusive() {
        Race race = Race.onPool("lucky", 2, VerdictTest::runOneTask).needing(FACTORY_FAILED);
        assertInconclusive("no schedule in which the thread factory failed", race.run(Effort.QUICK));
    }

    @Test
    void aCheckThatTheBudgetCutsShortIsInconclusive() {
        Outcome outcome = WordChecks.MODEL.run(new Effort(1, Duration.ZERO, Duration.ZERO));
        assertInconclusive("the budget ran out after 1 of", outcome);
    }

    @Test
    void moreTimeBuysMoreInvocations() {
        Race race = Race.onPool("deep", 1, VerdictTest::runOneTask);
        assertEquals(1, race.run(Effort.QUICK).invocations());
        // It ends early, when no schedule is left.
        Outcome deep = race.run(new Effort(1, Duration.ofHours(1), Effort.QUICK.limit()));
        assertEquals(Outcome.Kind.PASSED, deep.kind(), deep::toString);
        assertTrue(deep.invocations() > 1);
    }

    @Test
    void anExceptionOnARacersThreadIsAViolation() {
        Race race = Race.onPool(
                "throwing",
                2,
                stage -> stage.race(() -> {
                    throw new IllegalStateException();
                }));
        assertViolated(AS_DOCUMENTED, race.run(Effort.QUICK));
    }

    private static void runOneTask(Stage stage) {
        ThreadPoolExecutor pool = stage.pool(0, 1, 1);
        stage.execute(pool, "A");
        stage.shutdown(pool);
        stage.finish(pool);
    }
}
