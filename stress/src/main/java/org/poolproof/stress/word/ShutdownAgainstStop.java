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

/** An outcome is the state just after each move, and the final state and count. */
@JCStressTest
@Description("The move to SHUTDOWN races the move to STOP.")
@Outcome(id = "SHUTDOWN, STOP, STOP, 1", expect = ACCEPTABLE, desc = "The word passed through SHUTDOWN.")
@Outcome(id = "STOP, STOP, STOP, 1", expect = ACCEPTABLE, desc = "STOP came first, or at once after SHUTDOWN.")
@Outcome(id = ".*, 1", expect = FORBIDDEN, desc = "forward-only: a move was lost, or the state went back.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: a move changed the count.")
@State
public class ShutdownAgainstStop extends WordSample {
    private final AtomicCtl ctl = running(1);

    @Actor
    public void shutdown(LLL_Result r) {
        ctl.advanceRunState(RunState.SHUTDOWN);
        r.r1 = stateOf(ctl);
    }

    @Actor
    public void stop(LLL_Result r) {
        ctl.advanceRunState(RunState.STOP);
        r.r2 = stateOf(ctl);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = stateAndCountOf(ctl);
    }
}
