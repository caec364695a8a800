package org.poolproof.prover;

import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertRefuted;

import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checks.result.Check;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.protocol.Host;

/** Faults planted in the protocol. */
class ProtocolProofTest {
    private static final String COUNT_EXACT = "count-exact";

    @TempDir
    Path folder;

    private static Check proof(Path classes, String invariant) throws InterruptedException {
        return Proofs.named(Proofs.run(classes, "induction/" + invariant), "induction/" + invariant);
    }

    private Check changed(Class<?> owner, String call, BiConsumer<InsnList, MethodInsnNode> change, String invariant)
            throws Exception {
        return proof(Edits.atEachCall(folder, owner, call, change).get(0), invariant);
    }

    @Test
    void slotThatIsReleasedTwiceOrNeverIsRefuted() throws Exception {
        assertRefuted(
                changed(AtomicCtl.class, "release", Edits::repeat, COUNT_EXACT),
                COUNT_EXACT,
                "does not hold",
                "releases a slot",
                "releases a slot",
                "was not run");
        assertRefuted(changed(AtomicCtl.class, "release", Edits::drop, COUNT_EXACT), COUNT_EXACT, "neither released");
    }

    @Test
    void hookThatRunsTwiceIsRefuted() throws Exception {
        assertRefuted(changed(Host.class, "terminated", Edits::repeat, "terminated-once"), "terminated-once");
    }

    @Test
    void taskThatIsNeverTakenBackIsRefuted() throws Exception {
        assertRefuted(
                changed(Host.class, "takeBack", Edits::drop, "never-stranded"),
                "never-stranded",
                "queues the chosen task",
                "owes");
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
        assertInconclusive(proof(folder, "one-fate"), "rests on count-exact");
    }

    public static final class Handles {
        public static void clear(VarHandle thread, Object worker) {
            thread.setVolatile(worker, (Thread) null);
        }

        private Handles() {}
    }

    @Test
    void callThatHasNoMeaningIsNeverAPass() throws Exception {
        Edits.addToCore(folder, Handles.class);

        assertInconclusive(proof(folder, COUNT_EXACT), "VarHandle.setVolatile");
    }

    public static final class Leak {
        public static Object leak(AtomicCtl ctl) {
            return ctl;
        }

        private Leak() {}
    }

    @Test
    void protocolThatGivesItsWordAwayIsNeverAPass() throws Exception {
        Edits.addToCore(folder, Leak.class);

        assertInconclusive(proof(folder, COUNT_EXACT), "may escape");
    }

    @Test
    void flagThatIsWrittenWithoutAFenceIsNeverAPass() throws Exception {
        assertInconclusive(
                changed(AtomicInteger.class, "set", (code, call) -> call.name = "setRelease", COUNT_EXACT),
                "setRelease");
    }
}
