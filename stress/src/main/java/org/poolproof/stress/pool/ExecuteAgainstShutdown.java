package org.poolproof.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

@JCStressTest
@Description("A task is queued in a pool with no worker, racing shutdown.")
@RaceSpec(scope = Scope.ANY_POOL, invariants = RaceSpec.OF_A_SHUTDOWN)
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The task was accepted in time, and ran.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first, or the submitter took the task back.")
@JCStressMeta(PoolFaults.class)
@State
public class ExecuteAgainstShutdown extends PairSample {
    private final Rig<?> rig = Rig.of(0, 1, 1);
    private final RacedTask task = rig.task();

    @Actor
    public void execute() {
        line.meet();
        rig.execute(task);
    }

    @Actor
    public void shutdown() {
        line.meet();
        rig.shutdown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(task::fate);
    }
}
