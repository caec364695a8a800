package org.poolproof.stress.options;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.executor.Executors;
import org.poolproof.stress.rig.Latch;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;

/** A lost wake-up shows as a submitter that never returns. */
@JCStressTest
@Description("A submitter begins to wait for a full pool, racing either shutdown.")
@RaceSpec(invariants = "terminates, closed-after-shutdown, one-fate")
@Outcome(
        id = "rejected, waited",
        expect = ACCEPTABLE,
        desc = "The submitter came first, and the shutdown sent it away.")
@Outcome(id = "rejected, found it shut down", expect = ACCEPTABLE, desc = "The shutdown came first.")
@Outcome(
        id = "(ran|handed back), .*",
        expect = FORBIDDEN,
        desc = "closed-after-shutdown: the task got into a pool that was full until it shut down.")
@JCStressMeta(PoolFaults.class)
@State
public class BlockingSubmitAgainstShutdown extends PairSample {
    private final Rig<?> rig =
            Rig.built(Executors.builder().threads(1).queueCapacity(0).blockingSubmit(Duration.ofDays(1)));
    private final Latch answered = new Latch();
    private final RacedTask task = rig.task();
    private final boolean now = coin();
    private boolean late;

    public BlockingSubmitAgainstShutdown() {
        // The worker stays busy, so that nothing but the shutdown can wake the submitter.
        rig.execute(rig.task(answered::await));
    }

    @Actor
    public void execute() {
        line.meet();
        late = rig.service().isShutdown();
        rig.execute(task);
        answered.open();
    }

    @Actor
    public void shutdown() {
        line.meet();
        if (now) {
            rig.shutdownNow();
        } else {
            rig.shutdown();
        }
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> task.fate() + (late ? ", found it shut down" : ", waited"));
    }
}
