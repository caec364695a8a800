package org.poolproof.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;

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

/** The race is between the submitter of B and the worker, which leaves the start line as task A throws. */
@JCStressTest
@Description("A task is submitted just as the only worker dies of an exception.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = "never-stranded, one-fate, terminates",
        sides = {".*, before the failure", ".*, after the failure"})
@Outcome(
        id = "ran, before the failure",
        expect = ACCEPTABLE,
        desc = "B was submitted while A was running, and ran in spite of the failure.")
@Outcome(
        id = "ran, after the failure",
        expect = ACCEPTABLE,
        desc = "B was submitted as the thread was dying, or later, and ran.")
@Outcome(id = "rejected, .*", expect = ACCEPTABLE_INTERESTING, desc = "A pool with no queue refused B.")
@JCStressMeta(PoolFaults.class)
@State
public class ExecuteAgainstAnAbruptExit extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 1);
    private final RacedTask a = rig.task(() -> {
        line.meet();
        throw new PlantedFailure();
    });
    private final RacedTask b = rig.task();
    private boolean late;

    @Actor
    public void executeA() {
        rig.executeFirst(a);
    }

    @Actor
    public void executeB() {
        line.meet();
        late = a.hasEnded();
        rig.executeAndAwait(b);
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> b.fate() + (late ? ", after the failure" : ", before the failure"));
    }
}
