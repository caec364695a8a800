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
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Scope;

/** An outcome is the answer, the count just after the move, and the final state and count. */
@JCStressTest
@Description("A reservation races the move to SHUTDOWN.")
@RaceSpec(scope = Scope.PART, invariants = "forward-only, count-exact, closed-after-shutdown")
@Outcome(
        id = "RESERVED, 1, SHUTDOWN, 1",
        expect = ACCEPTABLE,
        desc = "The reservation came first, and the move kept its slot.")
@Outcome(id = "CLOSED, 0, SHUTDOWN, 0", expect = ACCEPTABLE, desc = "The move came first, and no slot was given.")
@Outcome(
        id = "RESERVED, 0, SHUTDOWN, 1",
        expect = FORBIDDEN,
        desc = "closed-after-shutdown: a slot for a new task was given after the move.")
@Outcome(id = ".*, RUNNING, .*", expect = FORBIDDEN, desc = "forward-only: the reservation undid the move.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the move lost or invented a slot.")
@State
public class ReserveAgainstAdvance extends WordSample {
    private final AtomicCtl ctl = running(0);

    @Actor
    public void reserve(LLL_Result r) {
        r.r1 = ctl.tryReserve(1, RunState.RUNNING);
    }

    @Actor
    public void advance(LLL_Result r) {
        ctl.advanceRunState(RunState.SHUTDOWN);
        r.r2 = countOf(ctl);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateAndCountOf(ctl);
    }
}
