package org.poolproof.stress.options;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.poolproof.checks.result.Invariant;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.RaceSpec;

/** If the limits are not volatile, compiled code reads them once, and the poller never returns. */
@JCStressTest
@Description("One thread polls the maximum size in a tight loop, until another has changed it.")
@RaceSpec(ifStuck = Invariant.WITHIN_BOUND)
@Outcome(id = "polled, 2", expect = ACCEPTABLE, desc = "The poller saw the old size, and later the new one.")
@Outcome(id = "saw it at once, 2", expect = ACCEPTABLE, desc = "The resize came first.")
@Outcome(expect = FORBIDDEN, desc = "within-bound: the poller read a size that was never set.")
@State
public class ResizeIsSeenByAPoller extends PairSample {
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new SegmentedQueue<>());

    @Actor
    public void poll(LL_Result r) {
        line.meet();
        boolean polled = false;
        // Nothing else may stand in this loop: even a pause would stop the compiler from hoisting a plain read.
        while (pool.getMaximumPoolSize() == 1) {
            polled = true;
        }
        r.r1 = polled ? "polled" : "saw it at once";
        r.r2 = pool.getMaximumPoolSize();
    }

    @Actor
    public void resize() {
        line.meet();
        pool.resize(1, 2);
    }
}
