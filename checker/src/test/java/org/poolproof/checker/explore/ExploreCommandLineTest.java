package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checker.cli.Main;
import org.poolproof.checks.child.ChildJvm;

/** The explorer as its users meet it. */
public class ExploreCommandLineTest {
    @TempDir
    Path dir;

    private final StringWriter output = new StringWriter();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --pool jdk --core 1 --max 1                                    | 1 | task B is queued, no worker is left, and the pool never terminates
            --pool jdk --core 1 --max 1 --shutdown none                    | 0 | exhausted
            --pool jdk --core 1 --max 1 --shutdown now                     | 0 | exhausted
            --pool jdk --core 1 --max 1 --shutdown none --thread-failures 1 | 1 | the thread factory
            --core 1 --max 1 --shutdown none --thread-failures 2           | 0 | exhausted
            --submitters 1 --core 0 --max 1 --thread-failures 3            | 1 | no worker is left
            --submitters 3 --max-states 1000                               | 3 | --max-states
            --submitters 1 --without deferred-reads,Symmetry --cores 3     | 0 | exhausted
            --submitters 1 --preemptions 1 --shard 2/2                     | 3 | any run with at most 1 preemption
            --pool jdk --core 1 --max 1 --preemptions 3                    | 1 | task B is queued
            --without luck                                                 | 2 | --without takes symmetry,
            --preemptions -1                                               | 2 | at least 0
            --cores 0                                                      | 2 | from 1 to 256
            --core 3 --max 2                                               | 2 | is above --max
            --queue -1                                                     | 2 | at least 0
            --resize 2,1                                                   | 2 | is above
            --submitters 25                                                | 2 | the limit is 24
            --pool jdk --grow-first                                        | 2 | --pool poolproof only
            """)
    void scenarioEndsWithItsStatusAndItsReason(String options, int status, String words) {
        assertRun(options, status, words);
    }

    @Test
    void smallHeapEndsTheSearchCleanly() throws IOException, InterruptedException {
        Path log = dir.resolve("log");
        new ChildJvm(Main.class.getName(), log, Duration.ofMinutes(4))
                .jvmOptions(List.of("-Xmx48m"))
                .arguments(words("--submitters 3 --shutdown both"))
                .run();

        String printed = Files.readString(log);
        assertTrue(printed.contains("ran out of memory at"), printed);
        assertFalse(printed.contains("OutOfMemoryError"), printed);
    }

    private void assertRun(String options, int status, String words) {
        PrintWriter both = new PrintWriter(output, true);
        int actual = Main.run(words(options), both, both);
        String printed = output.toString().replaceAll("\\s+", " ");
        assertEquals(status, actual, printed);
        assertTrue(printed.contains(words), printed);
    }

    private List<String> words(String options) {
        List<String> words =
                new ArrayList<>(List.of("explore", "--out", dir.resolve("out").toString()));
        words.addAll(List.of(options.split(" +", -1)));
        return words;
    }
}
