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
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.RunState;

/** An outcome is the state just after the release, the count just after the move, and the final state and count. */
@JCStressTest
@Description("The release of a slot races the move to STOP.")
@Outcome(id = "RUNNING, 1, STOP, 1", expect = ACCEPTABLE, desc = "The release came first.")
@Outcome(id = "STOP, 2, STOP, 1", expect = ACCEPTABLE, desc = "The move came first.")
@Outcome(id = "STOP, 1, STOP, 1", expect = ACCEPTABLE_INTERESTING, desc = "Both wrote before either looked.")
@Outcome(id = ".*, RUNNING, .", expect = FORBIDDEN, desc = "forward-only: the release undid the move.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the move undid the release.")
@State
public class ReleaseAgainstAdvance extends WordSample {
    private final AtomicCtl ctl = running(2);

    @Actor
    public void release(LLL_Result r) {
        ctl.release();
        r.r1 = stateOf(ctl);
    }

    @Actor
    public void advance(LLL_Result r) {
        ctl.advanceRunState(RunState.STOP);
        r.r2 = countOf(ctl);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateAndCountOf(ctl);
    }
}
