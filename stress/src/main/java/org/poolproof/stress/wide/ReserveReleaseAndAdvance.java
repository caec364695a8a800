package org.poolproof.stress.wide;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.RunState;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.word.WordSample;

/** An outcome is the answer, and the final state and count. */
@JCStressTest
@Description("A reservation at the bound, a release and the move to SHUTDOWN, all at once.")
@RaceSpec(
        scope = Scope.PART,
        invariants = "within-bound, count-exact, forward-only",
        sides = {"RESERVED, SHUTDOWN, 1", "(FULL|CLOSED), SHUTDOWN, 0"})
@Outcome(
        id = "RESERVED, SHUTDOWN, 1",
        expect = ACCEPTABLE,
        desc = "The reservation came between the release and the move.")
@Outcome(id = "FULL, SHUTDOWN, 0", expect = ACCEPTABLE, desc = "The reservation came first.")
@Outcome(id = "CLOSED, SHUTDOWN, 0", expect = ACCEPTABLE, desc = "The reservation came after the move.")
@Outcome(id = ".*, RUNNING, .*", expect = FORBIDDEN, desc = "forward-only: a change of the count undid the move.")
@Outcome(id = ".*, 2", expect = FORBIDDEN, desc = "within-bound: the count passed the bound.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: a change of the count was lost.")
@State
public class ReserveReleaseAndAdvance extends WordSample {
    private final AtomicCtl ctl = running(1);

    @Actor
    public void reserve(LL_Result r) {
        r.r1 = ctl.tryReserve(1, RunState.RUNNING);
    }

    @Actor
    public void release() {
        ctl.release();
    }

    @Actor
    public void advance() {
        ctl.advanceRunState(RunState.SHUTDOWN);
    }

    @Arbiter
    public void word(LL_Result r) {
        r.r2 = stateAndCountOf(ctl);
    }
}
