package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checks.run.ClassFiles;

class MechanicalTest {
    private static final ClassFiles files = new ClassFiles(List.of());
    private static final List<Mutant> mutants = Mechanical.of(files);
    private final List<String> stale = new ArrayList<>();

    @AfterAll
    static void close() {
        files.close();
    }

    @Test
    void everyMutantVerifies() {
        assertTrue(mutants.size() > 200);
        mutants.forEach(mutant -> assertEquals(1, mutant.classes(files).size()));
    }

    @Test
    void noSourceFileOfCoreIsLeftOut() throws IOException {
        Path sources = Path.of("../core/src/main/java");
        try (Stream<Path> walk = Files.walk(sources)) {
            Set<String> written = walk.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".java") && !name.endsWith("-info.java"))
                    .collect(Collectors.toSet());
            assertEquals(
                    written,
                    Mechanical.classes(files).stream()
                            .filter(name -> name.startsWith(Targets.CORE))
                            .map(name -> Workbench.read(name, files).sourceFile)
                            .collect(Collectors.toSet()));
        }
    }

    @Test
    void aCallInAFinallyBlockIsRemovedFromEveryCopy() {
        List<Mutant> removals = mutants.stream()
                .filter(mutant -> mutant.name().startsWith("Termination.tryTerminate-"))
                .filter(mutant -> mutant.sentence().contains("markTerminated"))
                .toList();
        assertEquals(1, removals.size());
        ClassNode changed = new ClassNode();
        new ClassReader(removals.get(0).classes(files).get(Targets.TERMINATION)).accept(changed, 0);
        assertFalse(changed.methods.stream()
                .filter(method -> method.name.equals("tryTerminate"))
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .anyMatch(instruction ->
                        instruction instanceof MethodInsnNode call && call.name.equals("markTerminated")));
    }

    @Test
    void aConstantAnswerIsReplacedOnlyByTheOtherOne() {
        assertEquals(List.of("1-boolean-true-return", "1-boolean-false-return"), returnsOf("AtomicCtl.tryRetire-"));
        assertEquals(List.of("1-boolean-true-return", "1-boolean-false-return"), returnsOf("Worker.isBusy-"));
    }

    @Test
    void everyKnownExplanationFitsTheCode() {
        Map<String, String> reasons = Equivalents.bundled().stillTrue(mutants, files, stale::add);
        assertEquals(List.of(), stale);
        assertEquals(KnownEquivalents.ALL.size(), reasons.size());
    }

    @Test
    void theQueueTheTimersAndTheWaitingRoomAreMutated() {
        for (String prefix : List.of("Slots.", "Waiters.", "TimerQueue.", "DeadlineHeap.", "WaitingRoom.")) {
            assertTrue(mutants.stream().anyMatch(mutant -> mutant.name().startsWith(prefix)), prefix);
        }
    }

    private static Equivalents explaining(String mutant, String checksum) {
        return new Equivalents(List.of(new Equivalents.Explanation(mutant, checksum, "A reason.")));
    }

    @Test
    void anExplanationLapsesWhenItsMethodChanges(@TempDir Path dir) {
        String name = "AtomicCtl.tryRetire-1-math";
        Equivalents reasons = explaining(name, Equivalents.checksums(files).get("AtomicCtl.tryRetire"));
        assertEquals(Map.of(name, "A reason."), explained(reasons, "state-goes-back", dir));
        assertEquals(List.of(), stale);
        assertEquals(Map.of(), explained(reasons, "floor-ignored", dir));
        assertTrue(stale.get(0).startsWith("AtomicCtl.tryRetire has changed"), stale.get(0));
    }

    @Test
    void anExplanationOfNoMutantIsReported() {
        assertEquals(Map.of(), explaining("Ctl.gone-1-math", "0").stillTrue(mutants, files, stale::add));
        assertTrue(stale.get(0).contains("no such mutant"));
    }

    private Map<String, String> explained(Equivalents reasons, String edit, Path dir) {
        try (ClassFiles edited = new ClassFiles(
                Mutants.find(edit, List.of()).plant(List.of(), dir).classPath())) {
            return reasons.stillTrue(Mechanical.of(edited), edited, stale::add);
        }
    }

    private List<String> returnsOf(String prefix) {
        return mutants.stream()
                .map(Mutant::name)
                .filter(name -> name.startsWith(prefix) && name.endsWith("-return"))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }
}
