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
@Description("In a pool with two idle workers, a submission and then shutdown race shutdownNow.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = RaceSpec.OF_A_SHUTDOWN,
        sides = {"ran|handed back", "rejected"})
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The task was accepted in time, and ran.")
@Outcome(id = "handed back", expect = ACCEPTABLE, desc = "The task was queued, and shutdownNow returned it.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first, or the submitter took the task back.")
@JCStressMeta(PoolFaults.class)
@State
public class ShutdownAgainstShutdownNow extends PairSample {
    private final Rig<?> rig = Rig.of(2, 2, 1).withIdleWorkers(2);
    private final RacedTask task = rig.task();

    @Actor
    public void executeAndShutDown() {
        line.meet();
        rig.execute(task);
        rig.shutdown();
    }

    @Actor
    public void shutdownNow() {
        line.meet();
        rig.shutdownNow();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(task::fate);
    }
}
