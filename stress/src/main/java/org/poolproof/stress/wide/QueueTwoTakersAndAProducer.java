package org.poolproof.stress.wide;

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
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.StartLine;

/** A lost wake-up shows as a taker that never returns. */
@JCStressTest
@Description("Two offers race two takers that are on their way to sleep.")
@RaceSpec(invariants = "never-stranded, one-fate", ifStuck = Invariant.NEVER_STRANDED)
@Outcome(
        id = {"A, B", "B, A"},
        expect = ACCEPTABLE,
        desc = "Each taker got one element.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: an element went to both takers.")
@State
public class QueueTwoTakersAndAProducer extends Sample {
    private final SegmentedQueue<String> queue = new SegmentedQueue<>(2, 1, coin() ? 0 : 1);
    private final StartLine line = new StartLine(3);

    @Actor
    public void first(LL_Result r) {
        line.meet();
        r.r1 = blocking(queue::take);
    }

    @Actor
    public void second(LL_Result r) {
        line.meet();
        r.r2 = blocking(queue::take);
    }

    @Actor
    public void offerBoth() {
        line.meet();
        queue.offer("A");
        queue.offer("B");
    }
}
