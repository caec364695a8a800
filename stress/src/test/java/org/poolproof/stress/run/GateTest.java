package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.word.TwoReservationsAtTheBound;

class GateTest {
    private static final RaceInfo POOL = new RaceInfo(ExecuteAgainstShutdown.class);
    private static final long ENOUGH = Gate.fewestSamples(Scope.ANY_POOL);

    private final Gate gate = new Gate(POOL);

    GateTest() {
        gate.sawTogether(Gate.FEWEST_TOGETHER);
    }

    @Test
    void bothSidesFromThreadsThatTookTurnsAreNoPass() {
        gate.sawTogether(-1);
        gate.saw("ran", 1_000_000);
        gate.saw("rejected", 1_000_000);
        assertOpen(/* thin= */ true, "at the same time in only");
    }

    @Test
    void enoughSamplesOfBothSidesPass() {
        gate.saw("ran", ENOUGH - 1);
        gate.saw("rejected", 1);
        assertEquals(Verdict.SAMPLED, judge(gate).verdict());
        assertEquals(ENOUGH, judge(gate).count());
    }

    @Test
    void noEvidenceIsNoPass() {
        assertOpen(/* thin= */ true, "only 0 samples");
    }

    @Test
    void oneSampleTooFewIsNoPass() {
        gate.saw("ran", ENOUGH - 2);
        gate.saw("rejected", 1);
        assertOpen(/* thin= */ true, "samples of " + ENOUGH + " needed");
    }

    @Test
    void aMillionSamplesOfOneSideAreNoPass() {
        gate.saw("ran", 1_000_000);
        assertOpen(/* thin= */ true, "\"rejected\", never showed");
        assertEquals(0, judge(gate).outcomes().get(1).count());
    }

    @Test
    void runThatFailedSpoilsThePassOfAnEarlierOne() {
        gate.saw("ran", ENOUGH);
        gate.saw("rejected", ENOUGH);
        gate.failed("the JVM crashed");
        assertOpen(/* thin= */ false, "the JVM crashed");
    }

    @Test
    void outcomeThatNobodyDescribedIsNoPass() {
        gate.saw("ran", ENOUGH);
        gate.saw("rejected", ENOUGH);
        gate.saw("ran away", 1);
        assertOpen(/* thin= */ false, "does not describe: ran away");
    }

    @Test
    void oneForbiddenSampleIsAViolationWhateverElseIsMissing() {
        gate.saw("task stranded, pool never terminates", 1);
        gate.failed("the JVM crashed");
        assertViolated("an accepted task never runs");
        assertEquals(List.of("never-stranded", "terminates"), judge(gate).violated());
    }

    @Test
    void outcomeWithNoPatternTakesWhatNoOtherMatches() {
        Gate word = new Gate(new RaceInfo(TwoReservationsAtTheBound.class));
        word.saw("RESERVED, RESERVED, 2", 1);
        assertEquals(List.of("count-exact"), judge(word).violated());
    }

    @Test
    void actorThatNeverReturnsIsAViolationWithItsStack() {
        gate.stuck("at Pool.execute");
        assertViolated("never returned");
        assertEquals(List.of("terminates"), judge(gate).violated());
        assertEquals("at Pool.execute", judge(gate).trace().text());
    }

    private static Check judge(Gate gate) {
        return gate.judge(Check.of(Layer.STRESS, "race", List.of(), List.of()), 1);
    }

    private void assertOpen(boolean thin, String words) {
        Check check = judge(gate);
        assertEquals(Verdict.INCONCLUSIVE, check.verdict());
        assertEquals(thin, gate.isThin());
        assertTrue(check.reason().contains(words), check.reason());
    }

    private void assertViolated(String words) {
        assertTrue(judge(gate).trace().summary().contains(words), judge(gate).toString());
    }
}
