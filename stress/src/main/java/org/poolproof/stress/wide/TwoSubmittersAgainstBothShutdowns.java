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
@Description("Two submitters, shutdown and shutdownNow race on a pool that can grow to two workers.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = RaceSpec.OF_A_SHUTDOWN,
        sides = {"(ran|handed back), .*|.*, (ran|handed back)", "rejected, rejected"})
@Outcome(id = "(ran|handed back), (ran|handed back)", expect = ACCEPTABLE, desc = "Both came in time.")
@Outcome(
        id = {"(ran|handed back), rejected", "rejected, (ran|handed back)"},
        expect = ACCEPTABLE,
        desc = "A shutdown came between them.")
@Outcome(id = "rejected, rejected", expect = ACCEPTABLE, desc = "A shutdown came first.")
@JCStressMeta(PoolFaults.class)
@State
public class TwoSubmittersAgainstBothShutdowns extends Sample {
    private final Rig<?> rig = Rig.of(1, 2, 1);
    private final RacedTask a = rig.task();
    private final RacedTask b = rig.task();
    private final StartLine line = new StartLine(4);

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

    @Actor
    public void shutdownNow() {
        line.meet();
        rig.shutdownNow();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.fate() + ", " + b.fate());
    }
}
