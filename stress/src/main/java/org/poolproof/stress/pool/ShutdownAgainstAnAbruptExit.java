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
import org.poolproof.checks.ledger.PlantedFailure;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

@JCStressTest
@Description("The pool shuts down just as its only worker dies of an exception.")
@RaceSpec(scope = Scope.ANY_POOL, invariants = "terminates, terminated-once")
@Outcome(
        id = "before the failure",
        expect = ACCEPTABLE,
        desc = "The shutdown began while the task was running, and the pool terminated.")
@Outcome(
        id = "after the failure",
        expect = ACCEPTABLE,
        desc = "The shutdown began as the thread was dying, or later, and the pool terminated.")
@JCStressMeta(PoolFaults.class)
@State
public class ShutdownAgainstAnAbruptExit extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 1);
    private final RacedTask task = rig.task(() -> {
        line.meet();
        throw new PlantedFailure();
    });
    private boolean late;

    @Actor
    public void execute() {
        rig.executeFirst(task);
    }

    @Actor
    public void shutdown() {
        line.meet();
        late = task.hasEnded();
        rig.shutdown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> late ? "after the failure" : "before the failure");
    }
}
