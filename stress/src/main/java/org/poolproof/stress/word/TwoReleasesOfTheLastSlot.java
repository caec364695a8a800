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

/** An outcome is whether each succeeded, and the final state and count. */
@JCStressTest
@Description("Two threads give back a slot when only one is taken.")
@Outcome(
        id = {"true, false, RUNNING, 0", "false, true, RUNNING, 0"},
        expect = ACCEPTABLE,
        desc = "One succeeds, and the other is refused.")
@Outcome(id = ".*, no state, .*", expect = FORBIDDEN, desc = "word-layout: the count borrowed from the state.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the slot was not released exactly once.")
@State
public class TwoReleasesOfTheLastSlot extends WordSample {
    private final AtomicCtl ctl = running(1);

    @Actor
    public void first(LLL_Result r) {
        r.r1 = ctl.tryRetire(0);
    }

    @Actor
    public void second(LLL_Result r) {
        r.r2 = ctl.tryRetire(0);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateAndCountOf(ctl);
    }
}
