package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.Targets.ATOMIC_CTL;
import static org.poolproof.checker.mutants.Targets.LIFECYCLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;

class PlantingTest {
    private final ClassFiles files = new ClassFiles(List.of());

    @TempDir
    Path dir;

    @AfterEach
    void close() {
        files.close();
    }

    @Test
    void everyNamedFaultAppliesVerifiesAndChangesEachClassThatItWrites() {
        assertTrue(Catalogue.ALL.size() >= 20);
        for (Mutant mutant : Catalogue.ALL) {
            Map<String, byte[]> changed = mutant.classes(files);
            assertFalse(changed.isEmpty(), mutant.name());
            changed.forEach((name, bytes) -> {
                byte[] untouched = Workbench.apply(List.of(bench -> bench.edit(name)), files)
                        .get(name);
                assertFalse(Arrays.equals(untouched, bytes), mutant.name());
            });
        }
    }

    @Test
    void onlySelectsExactlyOneFaultByItsName() {
        List<String> names = Stream.concat(Catalogue.ALL.stream(), Mechanical.of(files).stream())
                .map(Mutant::name)
                .toList();
        for (String name : names) {
            assertEquals(
                    List.of(name),
                    names.stream().filter(other -> other.contains(name)).toList());
        }
    }

    @Test
    void theManualListsEveryNamedFaultWithItsSentence() throws IOException {
        String manual = Files.readString(Path.of("../docs/mutants.md"));
        for (Mutant mutant : Catalogue.ALL) {
            String row = "| `" + mutant.name() + "` | " + mutant.sentence() + " | `" + mutant.invariant() + "` |";
            assertTrue(manual.contains(row), "docs/mutants.md lacks: " + row);
        }
    }

    @Test
    void aGraftPointsAtTheLinesOfTheRealSource() {
        byte[] mutated =
                Mutants.find("no-fresh-decision", List.of()).classes(files).get(ATOMIC_CTL);
        assertEquals(linesOf(files.find(ATOMIC_CTL)), linesOf(mutated));
    }

    @Test
    void aFaultIsPlantedInTheUsersEditedCode() {
        List<Path> edited =
                Mutants.find("floor-ignored", List.of()).plant(List.of(), dir).classPath();
        Mutant second = Mutants.find("state-goes-back", edited);
        try (ClassFiles both = new ClassFiles(second.plant(edited, dir).classPath())) {
            assertNotEquals(
                    Arrays.toString(second.classes(files).get(ATOMIC_CTL)), Arrays.toString(both.find(ATOMIC_CTL)));
        }
        UsageException refusal = assertThrows(UsageException.class, () -> Mutants.resolve("floor-ignored", edited));
        assertTrue(refusal.getMessage().contains("the calls of max in AtomicCtl.tryRetire number 0, not 1"));
    }

    @Test
    void aNameIsFoundInAnyLetterCaseAndAnUnknownOneListsTheOthers() {
        assertEquals("double-release", Mutants.resolve(" Double-Release ", List.of()));
        assertEquals("Ctl.ctlOf-1-math", Mutants.resolve("ctl.ctlof-1-math", List.of()));
        UsageException refusal = assertThrows(UsageException.class, () -> Mutants.resolve("double", List.of()));
        assertTrue(refusal.getMessage().contains("double-release"));
    }

    @Test
    void aFaultThatDoesNotFitTheCodeIsRefused() {
        assertRefused(
                "number 0, not 1", call(LIFECYCLE, "noSuchMethod", "release").dropped());
        assertRefused("number 2, not 1", call(ATOMIC_CTL, "tryReserve", "min").answers(0));
        assertRefused("there is no class", call(Targets.CORE + "Gone", "a", "b").dropped());
        assertRefused(
                "returns int, not void",
                calls(2, ATOMIC_CTL, "tryReserve", "min").dropped());
        assertRefused(
                "does not fit", call(ATOMIC_CTL, "tryTidy", "compareAndSet").becomes("mask"));
        assertRefused(
                "no parameter of type int",
                call(ATOMIC_CTL, "tryTidy", "compareAndSet").becomes("retryOnTheCountAlone"));
        assertRefused("no volatile field word", Edit.makePlain(ATOMIC_CTL, "word"));
    }

    @Test
    void aStandInThatWouldNotLinkIsRefused() {
        // WorkerLifecycle.release is private, and this would call it from WorkerSet.
        assertRefused(
                "uses WorkerLifecycle.release",
                call(Targets.WORKER_SET, "wakeIdle", "tryWake").becomes("deregisterAndRelease"));
    }

    @Test
    void aClassThatDoesNotVerifyIsRefused() {
        assertRefused(
                "does not verify",
                bench -> bench.edit(ATOMIC_CTL).methods.get(1).instructions.insert(new InsnNode(Opcodes.POP)));
    }

    private void assertRefused(String cause, Edit edit) {
        Mutant mutant = Mutant.named("misfit").by(edit).breaks(Invariant.ONE_FATE, CheckSelection.proofs());
        String message =
                assertThrows(DoesNotApply.class, () -> mutant.classes(files)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    private static Set<Integer> linesOf(byte[] bytes) {
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        return node.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .filter(LineNumberNode.class::isInstance)
                .map(instruction -> ((LineNumberNode) instruction).line)
                .collect(Collectors.toSet());
    }
}
