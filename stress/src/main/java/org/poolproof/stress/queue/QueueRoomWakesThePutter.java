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
import org.poolproof.checks.result.Invariant;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.RaceSpec;

/** A lost wake-up shows as a producer that never returns. */
@JCStressTest
@Description("A poll or a removal makes room, racing a producer that is on its way to sleep.")
@RaceSpec(invariants = "never-stranded, one-fate", ifStuck = Invariant.NEVER_STRANDED)
@Outcome(
        id = {"had to wait, poll, B", "had to wait, removal, B"},
        expect = ACCEPTABLE,
        desc = "The producer found the queue full, and heard of the room.")
@Outcome(id = "found room, (poll|removal), B", expect = ACCEPTABLE, desc = "The room was made first.")
@Outcome(expect = FORBIDDEN, desc = "one-fate: the queue does not hold the element that was put.")
@State
public class QueueRoomWakesThePutter extends PairSample {
    private final SegmentedQueue<String> queue = new SegmentedQueue<>(1, 2, coin() ? 0 : 1);
    private final boolean removes = coin();

    public QueueRoomWakesThePutter() {
        queue.offer("A");
    }

    @Actor
    public void put(LLL_Result r) {
        line.meet();
        r.r1 = queue.isEmpty() ? "found room" : "had to wait";
        blocking(() -> {
            queue.put("B");
            return true;
        });
    }

    @Actor
    public void makeRoom(LLL_Result r) {
        line.meet();
        if (removes) {
            queue.remove("A");
        } else {
            queue.poll();
        }
        r.r2 = removes ? "removal" : "poll";
    }

    @Arbiter
    public void rest(LLL_Result r) {
        r.r3 = queue.poll();
    }
}
