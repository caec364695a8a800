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

@JCStressTest
@Description("A task is scheduled, for now or for a day ahead, racing either shutdown.")
@RaceSpec(
        invariants = "one-fate, never-stranded, closed-after-shutdown, terminates",
        sides = {
            "shutdown, ran",
            "shutdown, cancelled",
            "shutdown, rejected",
            "shutdownNow, handed back",
            "shutdownNow, rejected"
        })
@Outcome(id = "shutdown(Now)?, ran", expect = ACCEPTABLE, desc = "The task was due and accepted in time, and ran.")
@Outcome(
        id = "shutdown(Now)?, cancelled",
        expect = ACCEPTABLE,
        desc = "The task was accepted, and the shutdown cancelled its future.")
@Outcome(
        id = "shutdownNow, handed back",
        expect = ACCEPTABLE,
        desc = "The task was queued, and shutdownNow returned its future.")
@Outcome(
        id = "shutdown(Now)?, rejected",
        expect = ACCEPTABLE,
        desc = "The shutdown came first, or the submitter took the task back.")
@JCStressMeta(PoolFaults.class)
@State
public class ScheduleAgainstShutdown extends ScheduledSample {
    private final RacedTask task = rig.task();
    private final int days = coin() ? 0 : 1;

    public ScheduleAgainstShutdown() {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(days == 0);
        rig.withIdleWorkers(coin() ? 1 : 0);
    }

    @Actor
    public void schedule() {
        line.meet();
        rig.schedule(task, () -> pool.schedule(task, days, DAYS));
    }

    @Actor
    public void shutdown() {
        line.meet();
        shutDown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = outcome(task::fate);
    }
}
