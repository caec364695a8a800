package org.poolproof.checker.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.report.ResultsJson;
import org.poolproof.checker.report.Status;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.child.ChildJvm;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.core.RunState;
import org.poolproof.executor.Executors;

/** The command in a JVM of its own. */
public class WholeProcessTest {
    @TempDir
    Path folder;

    private ChildJvm command(String... arguments) {
        return new ChildJvm(Main.class.getName(), folder.resolve("output.log"), Duration.ofMinutes(4))
                .arguments(List.of(arguments));
    }

    private Path results() {
        return folder.resolve("poolproof-report/results.json");
    }

    @Test
    void exploreExitsWithItsVerdictAndLoadsNoOtherEngine() throws Exception {
        ChildExit exit = command("explore", "--pool", "jdk", "--core", "1", "--max", "1")
                .jvmOptions(List.of("-Xmx512m", "-Xlog:class+load:file=classes.log"))
                .run();

        assertEquals(1, exit.status(), exit.describe());
        assertEquals(Status.VIOLATED, ResultsJson.read(results()).status());
        String loaded = Files.readString(folder.resolve("classes.log"));
        assertTrue(loaded.contains(" picocli."));
        for (String library :
                List.of(" com.microsoft.z3.", " org.jetbrains.", " org.openjdk.jcstress.", " org.pitest.")) {
            assertFalse(loaded.contains(library), library);
        }
    }

    public static Executor withTheDefaultQueue() {
        return Executors.builder().threads(1, 1).build();
    }

    /** So it is under Maven in a project with a {@code module-info}, where the pool's inner packages are closed. */
    @Test
    void exploresWhenThePoolIsOnTheModulePath() throws Exception {
        String modules =
                ClassFiles.locationOf(RunState.class) + File.pathSeparator + ClassFiles.locationOf(Executors.class);
        ChildExit exit = command(
                        "explore", "--pool", getClass().getName() + "#withTheDefaultQueue", "--submitters", "1")
                .jvmOptions(List.of("-Xmx512m", "--module-path", modules, "--add-modules", "org.poolproof.executor"))
                .run();

        assertEquals(0, exit.status(), exit.describe());
        List<String> notes = ResultsJson.read(results()).checks().get(0).notes();
        assertTrue(
                notes.stream().anyMatch(note -> note.matches("Models stood in for: .*SegmentedQueue.*")),
                notes::toString);
    }

    @Test
    void killedRunLeavesAValidReportThatIsNoPass() throws Exception {
        ChildExit exit = command("explore", "--submitters", "4", "--shutdown", "both")
                .jvmOptions(List.of("-Xmx512m"))
                .stopWhen(() -> Files.exists(results()))
                .run();

        assertEquals(ChildExit.Ending.STOPPED, exit.ending());
        assertEquals(Status.INCONCLUSIVE, ResultsJson.read(results()).status());
        assertEquals("(unfinished)", ResultsJson.read(results()).checks().get(0).name());
    }
}
