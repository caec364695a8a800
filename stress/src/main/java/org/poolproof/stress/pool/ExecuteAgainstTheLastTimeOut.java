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

/** The race is between the submitter of B and the worker, which leaves the start line as task A ends. */
@JCStressTest
@Description("A task is queued just as the last worker times out.")
@RaceSpec(scope = Scope.KNOWN_POOL, invariants = "never-stranded, one-fate, terminates")
@Outcome(
        id = "same worker",
        expect = ACCEPTABLE,
        desc = "The worker saw B before it left, or took its slot back for it.")
@Outcome(id = "new worker", expect = ACCEPTABLE, desc = "The worker had left, and B got another.")
@JCStressMeta(PoolFaults.class)
@State
public class ExecuteAgainstTheLastTimeOut extends PairSample {
    private final Rig<?> rig = Rig.expiring(1, 1);
    private final RacedTask a = rig.task(line::meet);
    private final RacedTask b = rig.task();

    @Actor
    public void executeA() {
        rig.executeFirst(a);
    }

    @Actor
    public void executeB() {
        line.meet();
        rig.executeAndAwait(b);
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> b.runs() == 0 ? b.fate() : b.sharedAThreadWith(a) ? "same worker" : "new worker");
    }
}
