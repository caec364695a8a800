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
@Description("ShutdownNow races a task on its way to a new worker or to an idle one.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = "interrupts-right, " + RaceSpec.OF_A_SHUTDOWN,
        sides = {"ran", "rejected"})
@Outcome(id = "ran", expect = ACCEPTABLE, desc = "The task ran past the end of shutdownNow, and was interrupted.")
@Outcome(id = "handed back", expect = ACCEPTABLE, desc = "The task was queued, and shutdownNow returned it.")
@Outcome(id = "rejected", expect = ACCEPTABLE, desc = "The shutdown came first, or the submitter took the task back.")
@JCStressMeta(PoolFaults.class)
@State
public class ShutdownNowInterruptsEveryTask extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 1).withIdleWorkers(coin() ? 1 : 0);
    private final Latch stopped = new Latch();
    private final RacedTask task = rig.task(() -> {
        stopped.await();
        rig.expectInterrupt();
    });

    @Actor
    public void execute() {
        line.meet();
        rig.execute(task);
    }

    @Actor
    public void shutdownNow() {
        line.meet();
        rig.shutdownNow();
        stopped.open();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(task::fate);
    }
}
