package org.poolproof.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.poolproof.checks.result.Invariant;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.RaceSpec;

/** A lost wake-up shows as a taker that never returns. */
@JCStressTest
@Description("An offer races a taker that is on its way to sleep, with or without a spin.")
@RaceSpec(invariants = "never-stranded, one-fate", ifStuck = Invariant.NEVER_STRANDED)
@Outcome(
        id = "had to wait, A",
        expect = ACCEPTABLE,
        desc = "The taker found the queue empty, and the offer reached it.")
@Outcome(id = "found it there, A", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: the taker got something that was not offered.")
@State
public class QueueOfferWakesTheTaker extends PairSample {
    private final SegmentedQueue<String> queue = new SegmentedQueue<>(1, 2, coin() ? 0 : 1);

    @Actor
    public void take(LL_Result r) {
        line.meet();
        r.r1 = queue.isEmpty() ? "had to wait" : "found it there";
        r.r2 = blocking(queue::take);
    }

    @Actor
    public void offer() {
        line.meet();
        queue.offer("A");
    }
}
