package org.poolproof.stress.word;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.RunState;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;

/** An outcome is the state just after the release, the count just after the move, and the final state and count. */
@JCStressTest
@Description("The release of a slot races the move to STOP.")
@RaceSpec(scope = Scope.PART)
@Outcome(id = "RUNNING, 1, STOP, 1", expect = ACCEPTABLE, desc = "The release came first.")
@Outcome(id = "STOP, 2, STOP, 1", expect = ACCEPTABLE, desc = "The move came first.")
@Outcome(id = "STOP, 1, STOP, 1", expect = ACCEPTABLE_INTERESTING, desc = "Both wrote before either looked.")
@Outcome(id = ".*, RUNNING, .", expect = FORBIDDEN, desc = "forward-only: the release undid the move.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the move undid the release.")
@State
public class ReleaseAgainstAdvance extends Sample {
    private final AtomicCtl ctl = WordFixtures.running(2);

    @Actor
    public void release(LLLL_Result r) {
        ctl.release();
        r.r1 = WordFixtures.stateOf(ctl);
    }

    @Actor
    public void advance(LLLL_Result r) {
        ctl.advanceRunState(RunState.STOP);
        r.r2 = WordFixtures.countOf(ctl);
    }

    @Arbiter
    public void word(LLLL_Result r) {
        r.r3 = WordFixtures.stateOf(ctl);
        r.r4 = WordFixtures.countOf(ctl);
    }
}
