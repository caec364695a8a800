package org.poolproof.stress.options;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.executor.Executors;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;

@JCStressTest
@Description(
        "Two tasks that wait for each other go to a grow-first pool, whose one idle worker both submitters may count on.")
@RaceSpec(invariants = "never-stranded, one-fate")
@Outcome(
        id = {"A first", "B first"},
        expect = ACCEPTABLE,
        desc = "The pool grew, and both ran at once.")
@JCStressMeta(PoolFaults.class)
@State
public class GrowFirstLeavesNoTaskWaiting extends PairSample {
    private final Rig<?> rig =
            Rig.built(Executors.builder().threads(1, 2).growFirst()).withIdleWorkers(1);
    private final Runnable both = rig.rendezvous();
    private final RacedTask a = rig.task(both);
    private final RacedTask b = rig.task(both);

    @Actor
    public void executeA() {
        line.meet();
        rig.executeAndAwait(a);
    }

    @Actor
    public void executeB() {
        line.meet();
        rig.executeAndAwait(b);
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.startedBefore(b) ? "A first" : "B first");
    }
}
