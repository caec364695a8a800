package org.poolproof.stress.word;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.poolproof.core.AtomicCtl;

/** An outcome is whether each may leave, and the final count. */
@JCStressTest
@Description("Two workers time out while the count is one above the core size.")
@Outcome(
        id = {"true, false, 1", "false, true, 1"},
        expect = ACCEPTABLE,
        desc = "One leaves, and the other stays.")
@Outcome(
        id = "true, true, .",
        expect = FORBIDDEN,
        desc = "keeps-core: both left, and the pool fell below its core size.")
@Outcome(expect = FORBIDDEN, desc = "count-exact: the count is not the number of workers that stayed.")
@State
public class TwoRetirementsAtTheCore extends WordSample {
    private final AtomicCtl ctl = running(2);

    @Actor
    public void first(LLL_Result r) {
        r.r1 = ctl.tryRetire(1);
    }

    @Actor
    public void second(LLL_Result r) {
        r.r2 = ctl.tryRetire(1);
    }

    @Arbiter
    public void word(LLL_Result r) {
        r.r3 = countOf(ctl);
    }
}
