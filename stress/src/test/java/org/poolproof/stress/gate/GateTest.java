package org.poolproof.stress.gate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.word.TwoReservationsAtTheBound;

class GateTest {
    private static final RaceInfo POOL = new RaceInfo(ExecuteAgainstShutdown.class);
    private static final long ENOUGH = Gate.fewestSamples(Scope.ANY_POOL);

    private final Tally evidence = new Tally();

    GateTest() {
        evidence.sawTogether(Gate.FEWEST_TOGETHER);
    }

    @Test
    void bothSidesFromThreadsThatTookTurnsAreNoPass() {
        evidence.together--;
        evidence.saw("ran", 1_000_000);
        evidence.saw("rejected", 1_000_000);
        assertJudged(Kind.THIN, "at the same time in only");
    }

    @Test
    void enoughSamplesOfBothSidesPass() {
        evidence.saw("ran", ENOUGH - 1);
        evidence.saw("rejected", 1);
        Judgement judgement = Gate.judge(POOL, evidence);
        assertEquals(Kind.PASSED, judgement.kind());
        assertEquals(ENOUGH, judgement.samples());
    }

    @Test
    void noEvidenceIsNoPass() {
        assertJudged(Kind.THIN, "only 0 samples");
    }

    @Test
    void oneSampleTooFewIsNoPass() {
        evidence.saw("ran", ENOUGH - 2);
        evidence.saw("rejected", 1);
        assertJudged(Kind.THIN, "samples of " + ENOUGH + " needed");
    }

    @Test
    void aMillionSamplesOfOneSideAreNoPass() {
        evidence.saw("ran", 1_000_000);
        assertJudged(Kind.THIN, "\"rejected\", never showed");
        assertEquals(0, Gate.judge(POOL, evidence).outcomes().get(1).count());
    }

    @Test
    void runThatFailedSpoilsThePassOfAnEarlierOne() {
        evidence.saw("ran", ENOUGH);
        evidence.saw("rejected", ENOUGH);
        evidence.failed("the JVM crashed");
        assertJudged(Kind.BROKEN, "the JVM crashed");
    }

    @Test
    void outcomeThatNobodyDescribedIsNoPass() {
        evidence.saw("ran", ENOUGH);
        evidence.saw("rejected", ENOUGH);
        evidence.saw("ran away", 1);
        assertJudged(Kind.BROKEN, "does not describe: ran away");
    }

    @Test
    void oneForbiddenSampleIsAViolationWhateverElseIsMissing() {
        evidence.saw("task stranded, pool never terminates", 1);
        evidence.failed("the JVM crashed");
        assertJudged(Kind.VIOLATED, "an accepted task never runs");
        assertEquals(
                List.of("never-stranded", "terminates"),
                Gate.judge(POOL, evidence).violated());
    }

    @Test
    void outcomeWithNoPatternTakesWhatNoOtherMatches() {
        evidence.saw("RESERVED, RESERVED, 2", 1);
        RaceInfo word = new RaceInfo(TwoReservationsAtTheBound.class);
        assertEquals(List.of("count-exact"), Gate.judge(word, evidence).violated());
    }

    @Test
    void actorThatNeverReturnsIsAViolationWithItsStack() {
        evidence.stuck("at Pool.execute");
        assertJudged(Kind.VIOLATED, "never returned");
        assertEquals(List.of("terminates"), Gate.judge(POOL, evidence).violated());
        assertEquals("at Pool.execute", Gate.judge(POOL, evidence).stacks());
    }

    private void assertJudged(Kind kind, String words) {
        Judgement judgement = Gate.judge(POOL, evidence);
        assertEquals(kind, judgement.kind());
        assertTrue(judgement.reason().contains(words), judgement.reason());
    }
}
