package org.poolproof.stress.word;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.poolproof.core.AtomicCtl;

/** An outcome is whether each won, and the final state. */
@JCStressTest
@Description("Two threads find a pool that is shut down and has no worker.")
@Outcome(
        id = {"true, false, TIDYING", "false, true, TIDYING"},
        expect = ACCEPTABLE,
        desc = "One wins, and will run the hook.")
@Outcome(expect = FORBIDDEN, desc = "terminated-once: the hook would run twice, or never.")
@State
public class TwoThreadsRacingToTidying extends WordSample {
    private final AtomicCtl ctl = shutDown();

    @Actor
    public void first(LLL_Result r) {
        r.r1 = ctl.tryTidy();
    }

    @Actor
    public void second(LLL_Result r) {
        r.r2 = ctl.tryTidy();
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateOf(ctl);
    }
}
