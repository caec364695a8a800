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
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;

/** The race is between the shutdown and the worker, which leaves the start line as the run ends. */
@JCStressTest
@Description("A periodic task ends its first run and is queued again for a day ahead, racing either shutdown.")
@RaceSpec(
        invariants = "one-fate, terminates",
        sides = {
            "shutdown, cancelled, during the run",
            "shutdown, cancelled, after the run",
            "shutdownNow, cancelled, .*",
            "shutdownNow, handed back, .*"
        })
@Outcome(
        id = "shutdown(Now)?, cancelled, during the run",
        expect = ACCEPTABLE,
        desc = "The shutdown began while the task ran, and its future was cancelled.")
@Outcome(
        id = "shutdown(Now)?, cancelled, after the run",
        expect = ACCEPTABLE,
        desc = "The shutdown met the task on its way into the queue, or in it, and cancelled it.")
@Outcome(
        id = "shutdownNow, handed back, .*",
        expect = ACCEPTABLE,
        desc = "The task was queued again, and shutdownNow returned its future.")
@JCStressMeta(PoolFaults.class)
@State
public class RequeueAgainstShutdown extends ScheduledSample {
    private final RacedTask task = rig.task(line::meet);
    private boolean late;

    public RequeueAgainstShutdown() {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(now && coin());
    }

    @Actor
    public void schedule() {
        rig.schedulePeriodic(task, () -> pool.scheduleAtFixedRate(task, 0, 1, DAYS));
        rig.awaitEnd(task);
    }

    @Actor
    public void shutdown() {
        line.meet();
        late = task.hasEnded();
        shutDown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = outcome(() -> task.fate() + (late ? ", after the run" : ", during the run"));
    }
}
