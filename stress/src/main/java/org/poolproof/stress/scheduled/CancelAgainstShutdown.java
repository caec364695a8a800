package org.poolproof.stress.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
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
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;

@JCStressTest
@Description("The only task, due in a day, is cancelled, racing either shutdown.")
@RaceSpec(invariants = "one-fate, terminates")
@Outcome(
        id = {"shutdown, cancelled before", "shutdownNow, cancelled before"},
        expect = ACCEPTABLE,
        desc = "The cancellation began first, and the pool terminated.")
@Outcome(
        id = {"shutdown, cancelled after", "shutdownNow, cancelled after"},
        expect = ACCEPTABLE,
        desc = "The shutdown began first, and the pool did not wait out the delay.")
@Outcome(
        id = ".*, not cancelled",
        expect = FORBIDDEN,
        desc = "one-fate: a task that had not started could not be cancelled.")
@JCStressMeta(PoolFaults.class)
@State
public class CancelAgainstShutdown extends ScheduledSample {
    private final RacedTask task = rig.task();
    private boolean late;
    private boolean cancelled;

    public CancelAgainstShutdown() {
        pool.setRemoveOnCancelPolicy(coin());
        rig.schedule(task, () -> pool.schedule(task, 1, DAYS));
    }

    @Actor
    public void cancel() {
        line.meet();
        late = pool.isShutdown();
        cancelled = task.cancel();
    }

    @Actor
    public void shutdown() {
        line.meet();
        shutDown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = outcome(() -> !cancelled ? "not cancelled" : late ? "cancelled after" : "cancelled before");
    }
}
