package org.poolproof.stress.options;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.executor.Executors;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;

@JCStressTest
@Description("A pool shrinks from two workers to one, racing the submission that would start the second.")
@RaceSpec(invariants = "within-bound, one-fate, never-stranded")
@Outcome(
        id = "grew and shrank",
        expect = ACCEPTABLE,
        desc = "The submitter read the old size, and the surplus worker left.")
@Outcome(id = "never grew", expect = ACCEPTABLE, desc = "The resize came first, and the task was queued.")
@Outcome(
        id = "surplus stays",
        expect = FORBIDDEN,
        desc = "within-bound: the pool keeps more workers than its new maximum.")
@JCStressMeta(PoolFaults.class)
@State
public class ResizeAgainstExecute extends PairSample {
    private final Rig<ThreadPoolExecutor> rig =
            Rig.built(Executors.builder().threads(2)).withIdleWorkers(1);
    private final RacedTask task = rig.task();

    @Actor
    public void execute() {
        line.meet();
        rig.execute(task);
    }

    @Actor
    public void resize() {
        line.meet();
        rig.pool().resize(1, 1);
    }

    @Arbiter
    public void judge(L_Result r) {
        boolean grew = rig.pool().getLargestPoolSize() > 1;
        rig.expect(() -> rig.pool().getPoolSize() <= 1, "surplus stays");
        r.r1 = rig.outcome(() -> grew ? "grew and shrank" : "never grew");
    }
}
