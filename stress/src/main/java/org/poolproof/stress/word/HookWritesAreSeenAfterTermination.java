package org.poolproof.stress.word;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Ctl;

/** An outcome is whether the reader saw TERMINATED, and the value that it read. */
@JCStressTest
@Description("One thread runs the hook, while another reads the state and then the hook's plain write.")
@Outcome(id = "false, 0", expect = ACCEPTABLE, desc = "The reader came before the hook.")
@Outcome(id = "false, 1", expect = ACCEPTABLE_INTERESTING, desc = "The hook wrote after the reader had read the state.")
@Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "The reader saw TERMINATED, and the write.")
@Outcome(expect = FORBIDDEN, desc = "terminated-once: the state is TERMINATED, yet the hook's write is not visible.")
@State
public class HookWritesAreSeenAfterTermination extends WordSample {
    private final AtomicCtl ctl = shutDown();
    private int written;

    @Actor
    public void terminate() {
        if (ctl.tryTidy()) {
            written = 1;
            ctl.markTerminated();
        }
    }

    @Actor
    public void read(LL_Result r) {
        // An early read, which a compiler may reuse unless the word orders the later one.
        int early = written;
        r.r1 = Ctl.runStateOf(ctl.get()) == Ctl.TERMINATED;
        r.r2 = Math.max(early, written);
    }
}
