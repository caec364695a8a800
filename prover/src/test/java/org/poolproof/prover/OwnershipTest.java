package org.poolproof.prover;

import static org.poolproof.prover.Proofs.assertRefuted;
import static org.poolproof.prover.Proofs.named;
import static org.poolproof.prover.Proofs.run;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.protocol.Host;

/** Faults planted in the protocol. */
class OwnershipTest {
    private static final String COUNT_EXACT = "count-exact";

    @TempDir
    Path folder;

    private static Check proof(Path classes, String invariant) throws InterruptedException {
        return named(run(classes, "induction/" + invariant), "induction/" + invariant);
    }

    @Test
    void doubleReleaseIsRefuted() throws Exception {
        for (Path edited : Edits.atEachCall(folder, AtomicCtl.class, "release", Edits::repeat)) {
            assertRefuted(proof(edited, COUNT_EXACT), COUNT_EXACT, "does not hold", "releases a slot");
        }
    }

    @Test
    void missingReleaseIsRefuted() throws Exception {
        for (Path edited : Edits.atEachCall(folder, AtomicCtl.class, "release", Edits::drop)) {
            assertRefuted(proof(edited, COUNT_EXACT), COUNT_EXACT);
        }
    }

    @Test
    void threadThatIsNeverStartedLosesItsSlot() throws Exception {
        for (Path edited : Edits.atEachCall(folder, Thread.class, "start", Edits::drop)) {
            assertRefuted(proof(edited, COUNT_EXACT), COUNT_EXACT);
        }
    }

    @Test
    void hookThatRunsTwiceIsRefuted() throws Exception {
        for (Path edited : Edits.atEachCall(folder, Host.class, "terminated", Edits::repeat)) {
            assertRefuted(proof(edited, "terminated-once"), "terminated-once");
        }
    }

    public static final class Extra {
        public static void drop(AtomicCtl ctl) {
            ctl.tryRetire(3);
        }

        private Extra() {}
    }

    @Test
    void releaseInANewClassThatNothingCallsIsFound() throws Exception {
        Edits.addToCore(folder, Extra.class);

        assertRefuted(proof(folder, COUNT_EXACT), COUNT_EXACT, "does not hold", "Extra.drop");
    }
}
