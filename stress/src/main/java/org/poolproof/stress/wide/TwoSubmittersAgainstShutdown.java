package org.poolproof.stress.wide;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.rig.StartLine;

@JCStressTest
@Description("Two submitters and a shutdown race on a pool of one worker.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = RaceSpec.OF_A_SHUTDOWN,
        sides = {"ran, .*|.*, ran", "rejected, rejected"})
@Outcome(id = "ran, ran", expect = ACCEPTABLE, desc = "Both came in time.")
@Outcome(
        id = {"ran, rejected", "rejected, ran"},
        expect = ACCEPTABLE,
        desc = "The shutdown came between them.")
@Outcome(id = "rejected, rejected", expect = ACCEPTABLE, desc = "The shutdown came first.")
@JCStressMeta(PoolFaults.class)
@State
public class TwoSubmittersAgainstShutdown extends Sample {
    private final Rig<?> rig = Rig.of(1, 1, 1);
    private final RacedTask a = rig.task();
    private final RacedTask b = rig.task();
    private final StartLine line = new StartLine(3);

    @Actor
    public void executeA() {
        line.meet();
        rig.execute(a);
    }

    @Actor
    public void executeB() {
        line.meet();
        rig.execute(b);
    }

    @Actor
    public void shutdown() {
        line.meet();
        rig.shutdown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.fate() + ", " + b.fate());
    }
}
