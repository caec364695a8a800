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
import org.poolproof.stress.rig.Latch;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

@JCStressTest
@Description("Shutdown wakes idle workers by interrupts, while one of them is picking up a task.")
@RaceSpec(scope = Scope.ANY_POOL, invariants = "interrupts-right, " + RaceSpec.OF_A_SHUTDOWN)
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The task ran past the end of shutdown, and was not interrupted.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first, or the submitter took the task back.")
@JCStressMeta(PoolFaults.class)
@State
public class ShutdownSparesARunningTask extends PairSample {
    private final Rig<?> rig = Rig.of(2, 2, 1).withIdleWorkers(2);
    private final Latch shutDown = new Latch();
    private final RacedTask task = rig.task(shutDown::await);

    @Actor
    public void execute() {
        line.meet();
        rig.execute(task);
    }

    @Actor
    public void shutdown() {
        line.meet();
        rig.shutdown();
        shutDown.open();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(task::fate);
    }
}
