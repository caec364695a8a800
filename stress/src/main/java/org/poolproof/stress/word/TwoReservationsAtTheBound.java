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

/** An outcome is the two answers and the final count. */
@JCStressTest
@Description("Two threads reserve the last slot under the bound.")
@Outcome(
        id = {"RESERVED, FULL, 2", "FULL, RESERVED, 2"},
        expect = ACCEPTABLE,
        desc = "One gets the slot, and the other finds none.")
@Outcome(
        id = "RESERVED, RESERVED, 3",
        expect = FORBIDDEN,
        desc = "within-bound: both got a slot, and the count passed the bound.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the count is not the number of slots that were given out.")
@State
public class TwoReservationsAtTheBound extends WordSample {
    private final AtomicCtl ctl = running(1);

    @Actor
    public void first(LLL_Result r) {
        r.r1 = ctl.tryReserve(2, RunState.RUNNING);
    }

    @Actor
    public void second(LLL_Result r) {
        r.r2 = ctl.tryReserve(2, RunState.RUNNING);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = countOf(ctl);
    }
}
