package org.poolproof.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;

/** An outcome is the two answers, and what two polls then return. */
@JCStressTest
@Description("Two offers want the last place in a bounded queue.")
@RaceSpec(scope = Scope.PART)
@Outcome(
        id = {"true, false, A, null", "false, true, B, null"},
        expect = ACCEPTABLE,
        desc = "One is accepted, and the other refused.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: the queue does not hold just the one element that it had room for.")
@State
public class QueueTwoOffersAtCapacity extends Sample {
    private final SegmentedQueue<String> queue = new SegmentedQueue<>(1, 1, 0);

    @Actor
    public void offerA(LLLL_Result r) {
        r.r1 = queue.offer("A");
    }

    @Actor
    public void offerB(LLLL_Result r) {
        r.r2 = queue.offer("B");
    }

    @Arbiter
    public void rest(LLLL_Result r) {
        r.r3 = queue.poll();
        r.r4 = queue.poll();
    }
}
