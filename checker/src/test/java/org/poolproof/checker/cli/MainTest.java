package org.poolproof.checker.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.checks.run.Budget;

class MainTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    /** Runs a line in which {@code @} stands for the temporary folder. */
    private int run(String line) {
        List<String> words = Stream.of(line.split(" +"))
                .map(word -> word.replace("@", folder.toString()))
                .toList();
        return Main.run(words, new PrintWriter(out), new PrintWriter(err));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    explroe                          | unknown command 'explroe'; the commands are verify,
                    --bugdet 1m                      | unknown option '--bugdet'; did you mean --budget?
                    --out @/x explore                | unexpected argument 'explore'
                    --budget                         | Missing required parameter
                    --budget 10                      | with its unit
                    --budget 10ms                    | with its unit
                    --budget 0s                      | from 1s
                    --budget 99999999999999999999h   | from 1s
                    --shard 3                        | takes K/N
                    --shard 0/2                      | 1 <= K <= N
                    --shard 3/2                      | 1 <= K <= N
                    --only=                          | --only is empty
                    --out=                           | --out is empty
                    --out @/corrupt.jar              | is a file
                    --out @/corrupt.jar/below        | cannot write to
                    --class-path @/absent.jar        | absent.jar does not exist
                    --class-path @/corrupt.jar       | neither a folder nor a readable jar
                    --class-path @/classes           | org.poolproof.core.Ctl is corrupt
                    --class-path @/classes/*         | matches no jar
                    explore --core 3 --max 2         | --core (3) is above --max (2)
                    explore --submitters two         | 'two' is not an int
                    explore --submitters -1          | at least 1
                    explore --shutdown soon          | none, graceful, now or both
                    explore --max-states 0           | at least 1
                    explore --pool com.acme.No#pool  | was not found
                    explore --invariant com.acme.No  | takes CLASS#METHOD
                    explore --mutant typo            | no fault is called 'typo'
                    explore --pool jdk --mutant x    | which --pool jdk does not use
                    stress --pool tomcat             | takes poolproof, jdk or CLASS#METHOD
                    report                           | Missing required parameter
                    report @/absent                  | there is no results.json
                    report @/corrupt.jar             | cannot read
                    """)
    void wrongUsageGetsOneLineAndStatus2(String line, String expected) throws IOException {
        Files.writeString(folder.resolve("corrupt.jar"), "not a jar");
        Files.createFile(Files.createDirectories(folder.resolve("classes/org/poolproof/core"))
                .resolve("Ctl.class"));

        assertEquals(2, run(line), err.toString());
        assertEquals(1, err.toString().lines().count(), err.toString());
        assertTrue(err.toString().startsWith("poolproof: ") && err.toString().contains(expected), err.toString());
        assertEquals("", out.toString());
    }

    @Test
    void versionIsTheBuilds() {
        assertEquals(0, run("--version"));
        assertTrue(out.toString().strip().matches("poolproof \\d+\\.\\d+\\.\\d+.*"), out.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "help", "help explore", "EXPLORE -h", "verify --help", "report --help"})
    void helpGivesOptionsExitStatusesAndExamples(String line) {
        assertEquals(0, run(line));
        for (String expected : List.of("--out", "Exit status:", "Examples:")) {
            assertTrue(out.toString().contains(expected), out.toString());
        }
    }

    @ParameterizedTest
    @CsvSource({"90s,90,90s", "10M,600,10m", "2 h,7200,2h", "1h30m,5400,90m", "1.5min,90,90s"})
    void budgetIsReadAsPeopleWriteIt(String text, long seconds, String written) {
        assertEquals(Duration.ofSeconds(seconds), Budget.parse(text));
        assertEquals(written, Budget.format(Budget.parse(text)));
    }

    @Test
    void fingerprintFollowsTheClassesAndNotTheirPlace() throws IOException {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Files.write(classes.resolve("A.class"), new byte[] {1});
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("a.jar")))) {
            jar.putNextEntry(new ZipEntry("A.class"));
            jar.write(1);
        }
        ClassPath jars = ClassPath.parse(List.of(folder + "/*"));
        assertFalse(jars.entries().isEmpty());
        assertEquals(
                jars.fingerprint(), ClassPath.parse(List.of(classes.toString())).fingerprint());

        Files.write(classes.resolve("A.class"), new byte[] {2});
        assertNotEquals(
                jars.fingerprint(), ClassPath.parse(List.of(classes.toString())).fingerprint());
    }
}
