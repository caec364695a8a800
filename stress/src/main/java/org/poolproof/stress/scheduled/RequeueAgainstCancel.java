package org.poolproof.stress.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.stress.rig.Latch;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;

/** The race is between the cancellation and the worker, which leaves the start line as the run ends. */
@JCStressTest
@Description("In a pool that keeps periodic tasks after shutdown, the only one is cancelled as it is queued again.")
@RaceSpec(invariants = "one-fate, terminates")
@Outcome(
        id = "cancelled, during the run",
        expect = ACCEPTABLE,
        desc = "The cancellation began while the task ran, and the pool terminated.")
@Outcome(
        id = "cancelled, after the run",
        expect = ACCEPTABLE,
        desc = "The cancellation met the task on its way into the queue, or in it, and the pool terminated.")
@JCStressMeta(PoolFaults.class)
@State
public class RequeueAgainstCancel extends ScheduledSample {
    private final Latch shutDown = new Latch();
    private final RacedTask task = rig.task(() -> {
        shutDown.await();
        line.meet();
    });
    private boolean late;

    @Actor
    public void schedule() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        rig.schedulePeriodic(task, () -> pool.scheduleAtFixedRate(task, 0, 1, DAYS));
        rig.shutdown();
        shutDown.open();
        rig.awaitEnd(task);
    }

    @Actor
    public void cancel() {
        line.meet();
        late = task.hasEnded();
        task.cancel();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> task.fate() + (late ? ", after the run" : ", during the run"));
    }
}
