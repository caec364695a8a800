package org.poolproof.stress.pool;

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
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

/** A lost wake-up shows as a waiter that never returns. */
@JCStressTest
@Description("A thread begins to wait for termination, racing the shutdown of a pool with or without a worker.")
@RaceSpec(scope = Scope.ANY_POOL, invariants = "terminates, terminated-once")
@Outcome(id = "waited", expect = ACCEPTABLE, desc = "The waiter came before the shutdown, and was woken.")
@Outcome(
        id = "found it shut down",
        expect = ACCEPTABLE,
        desc = "The waiter came after the shutdown had begun, and returned.")
@Outcome(
        id = "woke early",
        expect = FORBIDDEN,
        desc = "terminates: awaitTermination returned while the pool had not terminated.")
@JCStressMeta(PoolFaults.class)
@State
public class AwaitTerminationWakes extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 1).withIdleWorkers(coin() ? 1 : 0);
    private String waiter = "";

    @Actor
    public void await() {
        line.meet();
        boolean late = rig.service().isShutdown();
        if (blocking(() -> rig.service().awaitTermination(1, DAYS))
                && rig.service().isTerminated()) {
            waiter = late ? "found it shut down" : "waited";
        } else {
            waiter = "woke early";
        }
    }

    @Actor
    public void shutdown() {
        line.meet();
        rig.shutdown();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> waiter);
    }
}
