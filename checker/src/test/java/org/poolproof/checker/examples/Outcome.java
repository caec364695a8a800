package org.poolproof.checker.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checker.cli.Main;

/** What one run of {@code poolproof explore} gave. */
record Outcome(int status, String text) {
    /** {@code pool} is a class of this package and a method, with the options after it. */
    static Outcome of(String pool, Path dir) {
        List<String> words = new ArrayList<>(List.of("explore", "--out", dir.toString(), "--pool"));
        words.addAll(List.of((Outcome.class.getPackageName() + "." + pool).split(" +")));
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text, true);
        return new Outcome(Main.run(words, out, out), text.toString());
    }

    void expect(int expected, String words) {
        assertEquals(expected, status, text);
        assertTrue(text.replaceAll("\\s+", " ").contains(words), text);
    }
}
