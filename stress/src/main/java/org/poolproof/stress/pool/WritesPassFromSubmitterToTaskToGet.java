package org.poolproof.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.poolproof.checks.result.Invariant;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.PoolFaults;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;

/** The worker is there beforehand, so that the start of a thread cannot order the writes. */
@JCStressTest
@Description("Two submitters each write a plain field, have a task change it, and read it after get.")
@RaceSpec(scope = Scope.ANY_EXECUTOR, ifStuck = Invariant.NEVER_STRANDED)
@Outcome(
        id = {"A first", "B first"},
        expect = ACCEPTABLE,
        desc = "Each task saw its submitter's write, and each submitter its task's.")
@Outcome(
        id = "stale",
        expect = FORBIDDEN,
        desc = "one-fate: a task missed its submitter's write, or a submitter its task's, or a task ran twice.")
@JCStressMeta(PoolFaults.class)
@State
public class WritesPassFromSubmitterToTaskToGet extends PairSample {
    private final Rig<?> rig = Rig.of(1, 1, 2).withIdleWorkers(1);
    private final AtomicInteger turns = new AtomicInteger();
    private final Parcel a = new Parcel();
    private final Parcel b = new Parcel();

    @Actor
    public void submitA() {
        a.send();
    }

    @Actor
    public void submitB() {
        b.send();
    }

    @Arbiter
    public void judge(L_Result r) {
        r.r1 = rig.outcome(() -> a.stale || b.stale ? "stale" : a.turn < b.turn ? "A first" : "B first");
    }

    /** Plain fields, ordered by nothing but the pool and the future. */
    private final class Parcel {
        int value;
        int turn = Integer.MAX_VALUE;
        boolean stale;

        void send() {
            line.meet();
            value = 1;
            try {
                Future<Integer> future = rig.call(this::receive);
                turn = blocking(future::get);
                stale = value != 11;
            } catch (RejectedExecutionException noQueue) {
                // A pool with no room for a second task may refuse it. The other's turn then shows who was first.
            }
        }

        int receive() {
            int seen = value;
            int ownTurn = turns.incrementAndGet();
            value = seen + 10;
            return ownTurn;
        }
    }
}
