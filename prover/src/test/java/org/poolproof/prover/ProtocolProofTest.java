package org.poolproof.prover;

import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertRefuted;

import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.checks.result.Check;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.protocol.Host;
import org.poolproof.core.protocol.Limits;
import org.poolproof.core.protocol.Protocol;
import org.poolproof.core.protocol.WorkerSet;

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

    @Test
    void tasksOfAFirstDrainAreNotHandedBackByASecond() throws Exception {
        assertRefuted(changed(Host.class, "drain", Edits::repeat, "one-fate"), "one-fate", "drains", "begins to drain");
    }

    @Test
    void workerThatNeverTimesOutIsSurplus() throws Exception {
        BiConsumer<InsnList, MethodInsnNode> untimed = (code, call) -> {
            code.insertBefore(call, new InsnNode(Opcodes.POP2));
            call.name = "take";
            call.desc = "()Ljava/lang/Runnable;";
        };
        assertRefuted(changed(Host.class, "poll", untimed, "within-bound"), "within-bound", "above the core size");
    }

    @Test
    void workerSetThatLosesAWorkerIsNeverAPass() throws Exception {
        Edits.change(
                folder,
                WorkerSet.class,
                type -> type.methods.forEach(method -> Stream.of(method.instructions.toArray())
                        .filter(at -> at instanceof FieldInsnNode link
                                && at.getOpcode() == Opcodes.PUTFIELD
                                && !link.owner.equals(type.name))
                        .forEach(at -> method.instructions.set(at, new InsnNode(Opcodes.POP2)))));
        assertInconclusive(proof(folder, "interrupts-right"), "can miss a worker");
    }

    @Test
    void waitThatTakesATimeOutForTerminationIsRefuted() throws Exception {
        BiConsumer<InsnList, MethodInsnNode> negated = (code, call) -> {
            code.insert(call, new InsnNode(Opcodes.IXOR));
            code.insert(call, new InsnNode(Opcodes.ICONST_1));
        };
        assertRefuted(changed(CountDownLatch.class, "await", negated, "terminates"), "terminates", "answers true");
    }

    public static final class NoCore {
        public int core() {
            return 0;
        }

        private NoCore() {}
    }

    @Test
    void limitsThatMisreportASizeAreNeverAPass() throws Exception {
        Edits.graft(folder, Limits.class, NoCore.class);
        assertInconclusive(proof(folder, "keeps-core"), "Limits.core");
    }

    @Test
    void largerMaximumThatStartsNobodyStrandsATaskOfAPoolThatGrowsFirst() throws Exception {
        Path withoutSize = Edits.atEachCall(
                        folder, Class.forName("org.poolproof.core.protocol.WorkQueue"), "size", Edits::drop)
                .stream()
                .filter(changed -> changed.toString().contains("changeLimits"))
                .findAny()
                .orElseThrow();
        assertRefuted(proof(withoutSize, "never-stranded"), "never-stranded", "grows first", "raises the maximum");
    }

    public static final class OwnLimits {
        public static int max() {
            return new Limits(0, 99, 0, false).max();
        }

        private OwnLimits() {}
    }

    @Test
    void limitsThatAreNotThePoolsAreNeverAPass() throws Exception {
        Edits.addToCore(folder, OwnLimits.class);
        assertInconclusive(proof(folder, "within-bound"), "a second Limits");
    }

    public static final class SecondPool {
        public static Object make() {
            return new SecondPool();
        }

        private SecondPool() {
            var unused = new Protocol(null, null, null, null);
        }
    }

    @Test
    void classThatMakesAPartIsAPartToo() throws Exception {
        Edits.addToCore(folder, SecondPool.class);
        assertInconclusive(proof(folder, "within-bound"), "a second SecondPool");
    }

    @Test
    void finalFieldThatMayBeReadBeforeItsWriteIsNotTakenAsFixed() throws Exception {
        Edits.change(
                folder,
                Class.forName("org.poolproof.core.protocol.Sizing"),
                type -> type.methods.stream()
                        .filter(method -> method.name.equals("<init>"))
                        .forEach(method -> {
                            InsnList early = new InsnList();
                            early.add(new VarInsnNode(Opcodes.ALOAD, 0));
                            early.add(new FieldInsnNode(Opcodes.GETFIELD, type.name, "growsFirst", "Z"));
                            early.add(new InsnNode(Opcodes.POP));
                            method.instructions.insert(
                                    Stream.of(method.instructions.toArray())
                                            .filter(MethodInsnNode.class::isInstance)
                                            .findFirst()
                                            .orElseThrow(),
                                    early);
                        }));
        assertRefuted(proof(folder, "never-stranded"), "never-stranded", "grows first");
    }

    public static final class Twins {
        final AtomicInteger one;
        final AtomicInteger other;

        public Twins() {
            AtomicInteger both = new AtomicInteger();
            one = both;
            other = both;
        }
    }

    @Test
    void atomicInTwoFieldsIsNeverAPass() throws Exception {
        Edits.addToCore(folder, Twins.class);
        assertInconclusive(proof(folder, COUNT_EXACT), "a change of other");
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
