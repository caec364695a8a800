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
@Description("Two tasks that wait for each other are queued for two sleeping workers.")
@RaceSpec(scope = Scope.KNOWN_POOL, invariants = "never-stranded, one-fate")
@Outcome(
        id = {"A first", "B first"},
        expect = ACCEPTABLE,
        desc = "Both workers woke, though the two signals may have gone to one.")
@JCStressMeta(PoolFaults.class)
@State
public class TwoTasksWakeTwoWorkers extends PairSample {
    private final Rig<?> rig = Rig.of(2, 2, 2).withIdleWorkers(2);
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
