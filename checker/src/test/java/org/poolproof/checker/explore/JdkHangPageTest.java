package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkHangPageTest {
    @Test
    void programOnThePagePrintsWhatThePageSays(@TempDir Path dir) throws Exception {
        MatchResult blocks = Pattern.compile("```java\n(.*?)```\n\n```\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/jdk-hang.md")))
                .results()
                .findFirst()
                .orElseThrow();
        Path source = Files.writeString(dir.resolve("Held.java"), blocks.group(1));

        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(), source.toString())
                .start();
        try {
            String printed = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertEquals(blocks.group(2).lines().toList(), printed.lines().toList());
        } finally {
            java.destroyForcibly();
        }
    }
}
