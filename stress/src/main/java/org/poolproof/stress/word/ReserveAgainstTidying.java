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
import org.poolproof.core.RunState;

/** An outcome is the two answers, and the final state and count. */
@JCStressTest
@Description("In SHUTDOWN, a slot for a queued task is reserved while another thread moves to TIDYING.")
@Outcome(
        id = "RESERVED, false, SHUTDOWN, 1",
        expect = ACCEPTABLE,
        desc = "The reservation came first, and holds termination off.")
@Outcome(id = "CLOSED, true, TIDYING, 0", expect = ACCEPTABLE, desc = "TIDYING came first, and no slot was given.")
@Outcome(expect = FORBIDDEN, desc = "terminated-once: the hook would run while a slot is taken, or never.")
@State
public class ReserveAgainstTidying extends WordSample {
    private final AtomicCtl ctl = shutDown();

    @Actor
    public void reserve(LLL_Result r) {
        r.r1 = ctl.tryReserve(1, RunState.SHUTDOWN);
    }

    @Actor
    public void tidy(LLL_Result r) {
        r.r2 = ctl.tryTidy();
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateAndCountOf(ctl);
    }
}
