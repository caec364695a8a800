package org.poolproof.checks.child;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.checks.child.ChildExit.Ending;

@EnabledOnOs({OS.LINUX, OS.MAC})
class ChildJvmTest {
    private static final Duration AMPLE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final List<String> lines = new ArrayList<>();

    /** A child that behaves as its first argument says. */
    static final class Actor {
        public static void main(String[] args) throws Exception {
            switch (args[0]) {
                case "speak" -> {
                    System.out.println(Actor.class.getResource("Marker.txt").getPath());
                    System.err.println("größe");
                    System.out.print(args[1]);
                    System.out.flush();
                    new Thread(Actor::hang).start();
                }
                case "throw" -> throw new IllegalStateException("no luck");
                case "spawn" -> {
                    System.out.println(ProcessHandle.current().pid());
                    System.out.println(
                            new ProcessBuilder("sleep", "300").start().pid());
                    hang();
                }
                case "parent" ->
                    new ChildJvm(Actor.class.getName(), Path.of(args[1]), AMPLE)
                            .arguments(List.of("spawn"))
                            .onLine(System.out::println)
                            .run();
                default -> hang();
            }
        }

        private static void hang() {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private ChildJvm child(Duration limit, String... arguments) {
        return new ChildJvm(Actor.class.getName(), folder.resolve("a folder/child.log"), limit)
                .arguments(List.of(arguments))
                .onLine(lines::add);
    }

    @Test
    void childSeesTheUsersClassPathAndEndsWithItsMainMethod() throws Exception {
        Path marker = folder.resolve("my classes/org/poolproof/checks/child/Marker.txt");
        Files.createDirectories(marker.getParent());
        Files.createFile(marker);

        ChildExit exit = child(AMPLE, "speak", "no line break")
                .classPath(List.of(folder.resolve("my classes")))
                .run();

        assertEquals(0, exit.status(), exit.describe());
        assertTrue(lines.get(0).contains("my%20classes"), lines.toString());
        assertEquals(List.of("größe", "no line break"), lines.subList(1, 3));
        assertEquals(lines, Files.readAllLines(exit.log()));
    }

    @Test
    void crashIsReportedWithItsCause() throws Exception {
        ChildExit exit = child(AMPLE, "throw").run();
        assertNotEquals(0, exit.status());
        assertTrue(exit.describe().contains("IllegalStateException: no luck"), exit.describe());
    }

    @Test
    void hungChildIsEndedAtEitherLimit() throws Exception {
        Duration brief = Duration.ofMillis(100);
        assertEquals(Ending.TIMED_OUT, child(brief, "hang").run().ending());
        assertEquals(
                Ending.SILENT, child(AMPLE, "hang").silenceLimit(brief).run().ending());
    }

    @Test
    void stoppedChildTakesItsDescendantsWithIt() throws Exception {
        ChildExit exit = child(AMPLE, "spawn").stopWhen(() -> lines.size() == 2).run();
        assertEquals(Ending.STOPPED, exit.ending());
        awaitEndOf(lines);
    }

    @Test
    void interruptEndsTheChild() throws Exception {
        ChildJvm child = child(AMPLE, "spawn").onLine(line -> {
            lines.add(line);
            if (lines.size() == 2) {
                Thread.currentThread().interrupt();
            }
        });
        assertThrows(InterruptedException.class, child::run);
        awaitEndOf(lines);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingOutlivesAParentThatIsTerminatedOrKilled(boolean outright) throws Exception {
        Process parent = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Actor.class.getName(),
                        "parent",
                        folder.resolve("child.log").toString())
                .start();
        try (BufferedReader out = parent.inputReader()) {
            List<String> pids = List.of(out.readLine(), out.readLine());
            assertTrue(
                    outright
                            ? parent.toHandle().destroyForcibly()
                            : parent.toHandle().destroy());
            awaitEndOf(pids);
        } finally {
            parent.destroyForcibly();
        }
    }

    private static void awaitEndOf(List<String> pids) throws InterruptedException {
        long deadline = System.nanoTime() + AMPLE.toNanos();
        for (String pid : pids) {
            // An orphan that nobody reaps counts as alive, but has no command any more.
            while (ProcessHandle.of(Long.parseLong(pid))
                    .flatMap(process -> process.info().command())
                    .isPresent()) {
                assertTrue(deadline - System.nanoTime() > 0, "process " + pid + " is still running");
                TimeUnit.MILLISECONDS.sleep(20);
            }
        }
    }
}
