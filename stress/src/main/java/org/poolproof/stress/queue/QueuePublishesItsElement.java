package org.poolproof.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;

@JCStressTest
@Description("An element with a plain field is offered into a new segment, while another thread polls.")
@RaceSpec(scope = Scope.PART)
@Outcome(id = "nothing, left", expect = ACCEPTABLE, desc = "The poll came first, and the element stays queued.")
@Outcome(id = "whole, gone", expect = ACCEPTABLE, desc = "The poll got the element, with the producer's write.")
@Outcome(
        id = "blank, .*",
        expect = FORBIDDEN,
        desc = "one-fate: the consumer got the element without the producer's write.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: the element was lost or doubled.")
@State
public class QueuePublishesItsElement extends Sample {
    private final SegmentedQueue<int[]> queue = new SegmentedQueue<>(2, 1, 0);

    public QueuePublishesItsElement() {
        // Uses up the first segment, so that the next one is published in the race too.
        queue.offer(new int[0]);
        queue.poll();
    }

    @Actor
    public void offer() {
        int[] element = new int[1];
        element[0] = 1;
        queue.offer(element);
    }

    @Actor
    public void poll(LL_Result r) {
        int[] element = queue.poll();
        if (element == null) {
            r.r1 = "nothing";
        } else {
            r.r1 = element[0] == 1 ? "whole" : "blank";
        }
    }

    @Arbiter
    public void rest(LL_Result r) {
        r.r2 = queue.poll() == null ? "gone" : "left";
    }
}
