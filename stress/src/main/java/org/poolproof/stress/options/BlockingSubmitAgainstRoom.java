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
import org.poolproof.checks.result.Invariant;
import org.poolproof.executor.Executors;
import org.poolproof.stress.rig.Latch;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.RacedTask;
import org.poolproof.stress.rig.Rig;

/** A lost wake-up shows as a submitter that never returns. */
@JCStressTest
@Description("A submitter begins to wait for a full pool, just as its worker finishes a task and makes room.")
@RaceSpec(invariants = "never-stranded, one-fate", ifStuck = Invariant.NEVER_STRANDED)
@Outcome(id = "ran, waited", expect = ACCEPTABLE, desc = "The submitter found the worker busy, and heard of the room.")
@Outcome(id = "ran, came after", expect = ACCEPTABLE, desc = "The submitter came once the first task had ended.")
@Outcome(
        id = "rejected, .*",
        expect = FORBIDDEN,
        desc = "never-stranded: the submitter was turned away from a running pool, long before its time limit.")
@JCStressMeta(PoolFaults.class)
@State
public class BlockingSubmitAgainstRoom extends PairSample {
    private final int capacity = coin() ? 0 : 1;
    private final Rig<?> rig =
            Rig.built(Executors.builder().threads(1).queueCapacity(capacity).blockingSubmit(Duration.ofDays(1)));
    private final Latch full = new Latch();
    private final RacedTask first = rig.task(() -> {
        full.await();
        line.meet();
    });
    private final RacedTask task = rig.task();
    private boolean late;

    @Actor
    public void fill() {
        rig.execute(first);
        if (capacity > 0) {
            rig.execute(rig.task());
        }
        full.open();
        rig.awaitEnd(first);
    }

    @Actor
    public void execute() {
        line.meet();
        late = first.hasEnded();
        rig.execute(task);
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> task.fate() + (late ? ", came after" : ", waited"));
    }
}
