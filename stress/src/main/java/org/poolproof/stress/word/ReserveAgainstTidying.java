package org.poolproof.stress.word;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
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

/** An outcome is the two answers, and the final state and count. */
@JCStressTest
@Description("In SHUTDOWN, a slot for a queued task is reserved while another thread moves to TIDYING.")
@RaceSpec(scope = Scope.PART)
@Outcome(
        id = "RESERVED, false, SHUTDOWN, 1",
        expect = ACCEPTABLE,
        desc = "The reservation came first, and holds termination off.")
@Outcome(id = "CLOSED, true, TIDYING, 0", expect = ACCEPTABLE, desc = "TIDYING came first, and no slot was given.")
@Outcome(expect = FORBIDDEN, desc = "terminated-once: the hook would run while a slot is taken, or never.")
@State
public class ReserveAgainstTidying extends Sample {
    private final AtomicCtl ctl = WordFixtures.shutDown();

    @Actor
    public void reserve(LLLL_Result r) {
        r.r1 = ctl.tryReserve(1, RunState.SHUTDOWN);
    }

    @Actor
    public void tidy(LLLL_Result r) {
        r.r2 = ctl.tryTidy();
    }

    @Arbiter
    public void word(LLLL_Result r) {
        r.r3 = WordFixtures.stateOf(ctl);
        r.r4 = WordFixtures.countOf(ctl);
    }
}
