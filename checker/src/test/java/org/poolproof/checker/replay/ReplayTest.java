package org.poolproof.checker.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checker.cli.Main;
import org.poolproof.checker.explore.Predicates;
import org.poolproof.checker.explore.ProgramsCommandTest;

/** {@code explore --replay} and {@code --reproducer}. {@code -Dpoolproof.replay=all} adds the rest of the kinds of fault. */
class ReplayTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --program @#lostUpdate              | 1 | confirmed  | dies of java.lang.AssertionError: a "quote"
            --program @#staleRead               | 1 | impossible | it needs a stale read, at Faulty.java:
            --program @#awaitsOnce              | 1 | impossible | a Condition's wait that ends for no reason
            --program @#sleepsForADay           | 1 | impossible | it needs 86400 seconds to pass
            --program @#hangsOnlyInTheExplorer  | 3 | diverged   | the program ends
            --mutant no-recheck-after-offer     | 1 | confirmed  | task A is queued
            """)
    void replayEndsWithWhatARealJvmShows(String options, int status, String replay, String words) throws IOException {
        String output = explore(status, options + " --replay");
        assertTrue(
                output.lines().anyMatch(line -> line.contains("Replay " + replay + ": ") && line.contains(words)),
                output);
        assertTrue(Files.readString(dir.resolve("out/results.json")).contains("\"replay\": \"" + replay + "\""));
    }

    @ParameterizedTest
    @EnabledIfSystemProperty(named = "poolproof.replay", matches = "all")
    @CsvSource(delimiter = '|', textBlock = """
            --program @#checkThenPut            | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#lostNotify              | 1 | confirmed  | thread-1 is WAITING at Faulty.java:
            --program @#briefWait               | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#stolenSignal            | 1 | confirmed  | The trace is not the first that was found
            --program @#parksOnce               | 1 | confirmed  | ended a wait for no reason
            --program @#asynchronousIncrements  | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#starvedPool             | 1 | confirmed  | none has moved
            --program @#longTimeOut             | 1 | confirmed  | dies of java.util.concurrent.TimeoutException
            --program @#leaseExpires            | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#politeThreads           | 1 | confirmed  | went round the same loop
            --program @#initialisersWait        | 1 | confirmed  | thread-2 is RUNNABLE
            --program @#unluckyNumbers          | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#missedHandOff           | 1 | confirmed  | none has moved
            --program @#takesThoughInterrupted  | 1 | confirmed  | dies of java.lang.AssertionError
            --program @#throwsOnlyInTheExplorer | 3 | diverged   | main ends before it comes to
            --program @#staleRead --memory race-free | 1 | impossible | a data race as such
            --program @#unluckyFraction         | 1 | confirmed  | dies of java.lang.AssertionError
            --jcstress %.ThreeActors            | 1 | confirmed  | the outcome is 1
            --jcstress %.LostSignal             | 1 | confirmed  | the outcome is STALE
            --pool jdk --submitters 1 --tasks 3 --core 1 --max 1 --queue 2 --shutdown none --invariant &#inOrder | 1 | confirmed | in the order [A, C, B]
            --pool jdk --submitters 1 --step &#neverShrinks | 1 | confirmed | went through the states
            --pool java.util.concurrent.Executors#newSingleThreadScheduledExecutor --submitters 1 | 1 | confirmed | task A; it has terminated
            --submitters 1 --invariant &#neverTidies | 1 | confirmed | shows the conjecture
            --submitters 1 --eventually &#oneRan | 1 | confirmed | shows the conjecture
            --pool jdk --core 1 --max 1 --shutdown none --thread-failures 1 | 1 | confirmed | neither run, rejected nor handed back
            """)
    void everyKindOfFaultIsReplayed(String options, int status, String replay, String words) throws IOException {
        replayEndsWithWhatARealJvmShows(options, status, replay, words);
    }

    @Test
    void reproducerShowsTheJdksHangWithAJdkAlone() throws IOException, InterruptedException {
        Path file = dir.resolve("Hang.java");
        explore(1, "--pool jdk --core 1 --max 1 --reproducer", file.toString());
        assertFalse(Files.readString(file).contains("org.poolproof"));

        Path log = dir.resolve("log");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "Hang.java")
                .directory(dir.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertEquals(1, java.waitFor());
        String output = Files.readString(log);
        assertTrue(output.contains("queue accepts B"), output);
        assertTrue(output.contains("\nSHOWN: the pool has neither run, rejected nor handed back task B"), output);
    }

    @Test
    void noReproducerIsWrittenForAFaultThatWasNotConfirmed() {
        Path file = dir.resolve("Stale.java");
        assertTrue(explore(1, "--program @#staleRead --reproducer", file.toString())
                .contains("was not written"));
        assertFalse(Files.exists(file));
    }

    @ParameterizedTest
    @CsvSource({"Mine.java, which is no reproducer", "Hang.txt, ends in .java", "missing/Hang.java, no such folder"})
    void reproducerThatCannotBeWrittenIsRefusedAtOnce(String name, String words) throws IOException {
        Path mine = Files.writeString(dir.resolve("Mine.java"), "class Mine {}");
        assertTrue(explore(2, "--pool jdk --reproducer", dir.resolve(name).toString())
                .contains(words));
        assertEquals("class Mine {}", Files.readString(mine));
    }

    private String explore(int status, String options, String... more) {
        List<String> arguments =
                new ArrayList<>(List.of("explore", "--out", dir.resolve("out").toString()));
        arguments.addAll(List.of(options.replace("@", Faulty.class.getName())
                .replace("&", Predicates.class.getName())
                .replace("%", ProgramsCommandTest.class.getName())
                .split(" +", -1)));
        arguments.addAll(List.of(more));
        StringWriter output = new StringWriter();
        int actual = Main.run(arguments, new PrintWriter(output, true), new PrintWriter(output, true));
        assertEquals(status, actual, output::toString);
        return output.toString();
    }
}
