package org.poolproof.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;

/** An outcome is what was polled, whether A was removed, and what is left. */
@JCStressTest
@Description("A poll and a removal want the same element, the first of two.")
@RaceSpec(scope = Scope.PART)
@Outcome(id = "A, false, B", expect = ACCEPTABLE, desc = "The poll got it.")
@Outcome(id = "B, true, null", expect = ACCEPTABLE, desc = "The removal got it, and the poll took the next.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: an element went to both, or to neither.")
@State
public class QueuePollAgainstRemove extends Sample {
    private final SegmentedQueue<String> queue = new SegmentedQueue<>(2, 1, 0);

    public QueuePollAgainstRemove() {
        queue.offer("A");
        queue.offer("B");
    }

    @Actor
    public void poll(LLL_Result r) {
        r.r1 = queue.poll();
    }

    @Actor
    public void remove(LLL_Result r) {
        r.r2 = queue.remove("A");
    }

    @Arbiter
    public void rest(LLL_Result r) {
        r.r3 = queue.poll();
    }
}
