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

/** The JDK's pool drops the reserved worker when it sees SHUTDOWN, and B stays queued for ever. */
@JCStressTest
@Description(
        "A task is queued and the pool shut down, while another submitter holds the only slot and has no thread yet.")
@RaceSpec(
        scope = Scope.ANY_POOL,
        invariants = RaceSpec.OF_A_SHUTDOWN,
        sides = {"ran, ran, A first", "(ran|rejected), ran, B first"})
@Outcome(id = "ran, ran, A first", expect = ACCEPTABLE, desc = "A took the slot, and B was queued behind it.")
@Outcome(id = "ran, ran, B first", expect = ACCEPTABLE, desc = "B ran first, and A was queued in time.")
@Outcome(id = "rejected, ran, B first", expect = ACCEPTABLE, desc = "The shutdown came before A was accepted.")
@Outcome(
        id = "(ran|rejected), rejected, .*",
        expect = ACCEPTABLE_INTERESTING,
        desc = "A pool with no room for a second task refused B.")
@JCStressMeta(PoolFaults.class)
@State
public class QueuedBehindAReservation extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 1);
    private final RacedTask a = rig.task();
    private final RacedTask b = rig.task();

    @Actor
    public void executeA() {
        line.meet();
        rig.execute(a);
    }

    @Actor
    public void executeBAndShutDown() {
        line.meet();
        rig.execute(b);
        rig.shutdown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.fate() + ", " + b.fate() + (a.startedBefore(b) ? ", A first" : ", B first"));
    }
}
