package org.poolproof.stress.pool;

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
import org.poolproof.stress.rig.Latch;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

@JCStressTest
@Description("Two submitters want the last worker of a pool with no queue.")
@RaceSpec(scope = Scope.KNOWN_POOL, invariants = "within-bound, count-exact, one-fate")
@Outcome(
        id = {"ran, rejected", "rejected, ran"},
        expect = ACCEPTABLE,
        desc = "One gets the worker, and the other is rejected.")
@Outcome(id = "ran, ran", expect = FORBIDDEN, desc = "within-bound: both got a worker, in a pool of at most one.")
@Outcome(
        id = "rejected, rejected",
        expect = FORBIDDEN,
        desc = "count-exact: both were rejected, though no slot was taken.")
@JCStressMeta(PoolFaults.class)
@State
public class TwoSubmittersAtTheMaximum extends PairSample {
    private final Rig<?> rig = Rig.of(0, 1, 0);
    private final Latch submittedA = new Latch();
    private final Latch submittedB = new Latch();

    // Each holds its worker until the other has had its answer.
    private final RacedTask a = rig.task(submittedB::await);
    private final RacedTask b = rig.task(submittedA::await);

    @Actor
    public void executeA() {
        line.meet();
        rig.execute(a);
        submittedA.open();
    }

    @Actor
    public void executeB() {
        line.meet();
        rig.execute(b);
        submittedB.open();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.fate() + ", " + b.fate());
    }
}
