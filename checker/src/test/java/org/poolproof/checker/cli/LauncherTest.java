package org.poolproof.checker.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, in a checkout whose {@code mvn} and {@code java} only say that they were called. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    private record Outcome(int status, String output) {
        boolean built() {
            return output.contains("poolproof: building");
        }
    }

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        source = write(checkout.resolve("core/src/main/Ctl.java"), "");
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("core/pom.xml"), "");
        write(checkout.resolve("poolproof"), Files.readString(Path.of("../poolproof")));
        write(
                folder.resolve("a jdk/bin/java"),
                "#!/bin/sh\ncase $* in *--dry-run*) exit 0;; esac\n" + "printf '[%s]' \"$@\"; exit 3");
        maven("touch checker/target/poolproof.jar");
    }

    private void maven(String script) throws IOException {
        write(folder.resolve("a jdk/bin/mvn"), "#!/bin/sh\necho maven speaks; " + script);
    }

    private static Path write(Path file, String content) throws IOException {
        Files.createDirectories(file.getParent());
        assertTrue(Files.writeString(file, content).toFile().setExecutable(true));
        return file;
    }

    private Outcome launch() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(List.of("a checkout/poolproof", "--out", "two words"))
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", folder.resolve("a jdk").toString());
        builder.environment().merge("PATH", folder.resolve("a jdk/bin").toString(), (old, ours) -> ours + ":" + old);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), output);
    }

    /** Makes any later change newer than the jar, however coarse the file system's clock. */
    private void age() throws IOException {
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));
            }
        }
    }

    @Test
    void buildsQuietlyOnceAndPassesArgumentsAndStatusThrough() throws Exception {
        Outcome first = launch();
        assertTrue(first.built() && !first.output().contains("maven speaks"), first.output());
        assertTrue(first.output().endsWith("/a checkout/checker/target/poolproof.jar][--out][two words]"));
        assertEquals(3, first.status());
        assertTrue(!launch().built());
    }

    @Test
    void editedOrDeletedSourceMakesTheJarStale() throws Exception {
        launch();
        age();
        Files.writeString(source, "edited");
        assertTrue(launch().built());
        age();
        Files.delete(source);
        assertTrue(launch().built());
    }

    @Test
    void failedBuildIsNoViolationAndItsJarIsNeverRun() throws Exception {
        maven("touch checker/target/poolproof.jar; exit 1");
        for (Outcome outcome : List.of(launch(), launch())) {
            assertEquals(2, outcome.status());
            assertTrue(outcome.output().contains("maven speaks"), outcome.output());
        }
    }

    @Test
    void collectorOfTheEnvironmentIsLeftAlone() throws Exception {
        write(folder.resolve("a jdk/bin/java"), "#!/bin/sh\ncase $* in *UseParallelGC*) exit 1;; esac");
        assertEquals(0, launch().status());
    }

    @Test
    void jvmThatCannotStartIsNoViolation() throws Exception {
        write(folder.resolve("a jdk/bin/java"), "#!/bin/sh\necho no heap; exit 1");
        Outcome outcome = launch();
        assertEquals(2, outcome.status());
        assertTrue(outcome.output().contains("no heap"), outcome.output());
    }
}
