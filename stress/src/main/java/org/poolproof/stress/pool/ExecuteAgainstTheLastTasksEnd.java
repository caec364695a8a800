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
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

/** The race is between the submitter of B and the worker, which leaves the start line as task A ends. */
@JCStressTest
@Description("A task is submitted just as the only worker runs out of tasks.")
@RaceSpec(
        scope = Scope.ANY_EXECUTOR,
        invariants = "never-stranded, one-fate",
        sides = {".*, before the end", ".*, after the end"})
@Outcome(id = "ran, before the end", expect = ACCEPTABLE, desc = "B was submitted while A was running, and ran.")
@Outcome(
        id = "ran, after the end",
        expect = ACCEPTABLE,
        desc = "B was submitted as the worker was going idle, or later, and ran.")
@Outcome(id = "rejected, .*", expect = ACCEPTABLE_INTERESTING, desc = "A pool with no queue refused B.")
@JCStressMeta(PoolFaults.class)
@State
public class ExecuteAgainstTheLastTasksEnd extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 2);
    private final RacedTask a = rig.task(line::meet);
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
        r.r1 = rig.outcome(() -> b.fate() + (late ? ", after the end" : ", before the end"));
    }
}
