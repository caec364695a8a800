package org.poolproof.checker.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.explore.PoolState;
import org.poolproof.checker.explore.Predicates;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;

class PoolCheckTest {
    private static final PoolCheck OURS = PoolCheck.ofPoolproof();
    private static final PoolCheck NAPPING = PoolCheck.of(Predicates.class, "napping");

    @TempDir
    Path folder;

    public static boolean nothingIsEverQueued(PoolState state) {
        return state.queued() == 0;
    }

    @Test
    void soundScenarioPassesAndLeavesItsReport() {
        OURS.explore("--max", "1", "--shutdown", "none", "--out", folder.toString());
        assertTrue(Files.exists(folder.resolve("index.html")));
    }

    @Test
    void violationFailsTheTestWithTheTraceAndTheCommand() {
        assertFails(
                () -> OURS.explore("--pool", "jdk", "--max", "1", "--out", folder.toString()),
                "never-stranded",
                "ThreadPoolExecutor.java:",
                "Repeat with: poolproof explore --pool jdk");
    }

    @Test
    void namedPoolIsTheOneThatIsChecked() {
        assertFails(
                () -> NAPPING.eventually(Predicates.class, "twoBusy")
                        .explore("--submitters", "1", "--out", folder.toString()),
                "can repeat for ever",
                "Predicates#napping");
    }

    @Test
    void inconclusiveResultFailsTheTest() {
        assertFails(() -> OURS.explore("--max", "1", "--max-states", "5", "--out", folder.toString()), "INCONCLUSIVE");
    }

    @Test
    void refutedConjectureFailsTheTest() {
        PoolCheck conjecture = OURS.invariant(PoolCheckTest.class, "nothingIsEverQueued");
        assertFails(
                () -> conjecture.explore("--max", "1", "--shutdown", "none", "--out", folder.toString()),
                "nothingIsEverQueued",
                "VIOLATED",
                "--class-path");
    }

    @Test
    void wrongUsageIsNoVerdict() {
        assertThrows(IllegalArgumentException.class, PoolCheck.of(PoolCheckTest.class, "absent")::explore);
        assertThrows(IllegalArgumentException.class, () -> OURS.explore("--no-such-option", "1"));
        assertThrows(IllegalArgumentException.class, () -> OURS.explore("--help"));
        assertThrows(IllegalArgumentException.class, OURS.invariant(PoolCheckTest.class, "oneIsQueued")::stress);
        assertThrows(IllegalArgumentException.class, () -> NAPPING.explore("--pool", "jdk"));
    }

    private static void assertFails(Runnable check, String... expected) {
        String message = assertThrows(AssertionError.class, check::run).getMessage();
        for (String part : expected) {
            assertTrue(message.contains(part), message);
        }
    }

    public static boolean oneIsQueued(PoolState state) {
        return state.queued() == 1;
    }

    public static boolean queueNeverGrows(PoolState before, PoolState after) {
        return after.queued() <= before.queued();
    }

    @Test
    void typedRunTakesEveryKindOfQuestionAndAGraph() throws InterruptedException {
        PoolResult result = OURS.reachable(PoolCheckTest.class, "oneIsQueued")
                .eventually(PoolCheckTest.class, "oneIsQueued")
                .step(PoolCheckTest.class, "queueNeverGrows")
                .run(
                        Layer.EXPLORE,
                        PoolOptions.quick()
                                .sizes(1, 2)
                                .queue(1)
                                .shutdown(PoolOptions.Shutdown.NONE)
                                .graph(folder.resolve("g.dot")));

        assertEquals(
                List.of(Verdict.EXHAUSTED, Verdict.EXHAUSTED, Verdict.EXHAUSTED, Verdict.VIOLATED),
                result.checks().stream().map(Check::verdict).toList());
        assertTrue(Files.exists(folder.resolve("g.dot")));
    }

    @Test
    void typedRunGivesTheVerdictAndTheStates() throws InterruptedException {
        PoolOptions small = PoolOptions.quick().sizes(1, 1).shutdown(PoolOptions.Shutdown.NONE);
        PoolResult passed = OURS.run(Layer.EXPLORE, small).assertPassed();
        assertEquals(Verdict.EXHAUSTED, passed.verdict());
        assertTrue(passed.states() > 5);
        assertEquals(
                Verdict.INCONCLUSIVE,
                OURS.run(Layer.EXPLORE, small.maxStates(5)).verdict());
        PoolResult refuted =
                OURS.invariant(PoolCheckTest.class, "nothingIsEverQueued").run(Layer.EXPLORE, small);
        assertFails(refuted::assertPassed, "nothingIsEverQueued", "violated");
        assertThrows(IllegalArgumentException.class, () -> OURS.run(Layer.STRESS, small));
    }
}
