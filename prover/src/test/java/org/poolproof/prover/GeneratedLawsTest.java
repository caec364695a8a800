package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;

/** The prover against the JVM, on laws that a seeded generator writes. */
class GeneratedLawsTest {
    private static final int EXPRESSIONS = 30;
    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        31,
        32,
        33,
        63,
        64,
        127,
        128,
        65_535,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE,
        Long.MIN_VALUE,
        Long.MAX_VALUE
    };
    private static final List<String> FORMS = List.of(
            "# + #",
            "# - #",
            "# * #",
            "# / #",
            "# % #",
            "# & #",
            "# | #",
            "# ^ #",
            "# << #",
            "# >> #",
            "# >>> #",
            "-#",
            "~#",
            "(byte) #",
            "(short) #",
            "(char) #",
            "(int) #",
            "(long) #",
            "# < # ? # : #",
            "# == # ? # : #",
            "# >= # ? # : #",
            "Math.abs(#)",
            "Math.max(#, #)",
            "Math.addExact(#, #)",
            "Math.floorMod(#, #)",
            "Long.compareUnsigned(#, #)",
            "Integer.bitCount((int) #)",
            "new long[] {#, #}[(int) # % 3]",
            "caught(#, #)",
            "switch ((int) # & 3) { case 0 -> #; case 2 -> #; default -> 7; }",
            "new java.util.concurrent.atomic.AtomicLong(#).updateAndGet(x -> a ^ 5)",
            "new java.util.concurrent.atomic.AtomicInteger((int) #).addAndGet((int) #)");

    @TempDir
    Path folder;

    private final Random random = new Random(15);

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? "a" : "b";
        }
        return "("
                + Pattern.compile("#")
                        .matcher(FORMS.get(random.nextInt(FORMS.size())))
                        .replaceAll(hole -> expression(random.nextInt(depth)))
                + ")";
    }

    private long value() {
        return random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
    }

    private void compile(String name, CharSequence members) throws IOException {
        Path source =
                Files.writeString(folder.resolve(name + ".java"), "public class " + name + " {\n" + members + "}\n");
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", folder.toString(), source.toString()));
    }

    @Test
    void lawIsProvedJustIfTheJvmFindsItTrue() throws Exception {
        StringBuilder functions = new StringBuilder(
                "static long caught(long p, long q) { try { return p / q; } catch (ArithmeticException e) { return 9; } }\n");
        for (int i = 0; i < EXPRESSIONS; i++) {
            functions.append("public static long f%d(int a, long b) { return %s; }\n".formatted(i, expression(3)));
        }
        compile("Functions", functions);

        StringBuilder laws = new StringBuilder();
        Map<String, Verdict> expected = new TreeMap<>();
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            for (int i = 0; i < EXPRESSIONS; i++) {
                int a = (int) value();
                long b = value();
                // The arguments stay unknowns, so that it is the solver that does the arithmetic.
                String law = "static boolean %s(int a, long b) { return a != " + a + " || b != " + b
                        + "L || Functions.f" + i + "(a, b) %s; }\n";
                try {
                    Object answer = loader.loadClass("Functions")
                            .getMethod("f" + i, int.class, long.class)
                            .invoke(null, a, b);
                    laws.append(law.formatted("is" + i, "== " + answer + "L"))
                            .append(law.formatted("not" + i, "!= " + answer + "L"));
                    expected.put("is" + i, Verdict.PROVED);
                } catch (InvocationTargetException thrown) {
                    laws.append(law.formatted("not" + i, ">= Long.MIN_VALUE"));
                }
                expected.put("not" + i, Verdict.VIOLATED);
            }
        }
        compile("Laws", laws);

        List<Check> checks = Proofs.run(
                new ProveEngine(null, List.of("Laws"), null), Proofs.options(folder, Proofs.AMPLE, "law/Laws."));
        assertEquals(expected.size(), checks.size());
        for (Check check : checks) {
            assertEquals(expected.get(check.invariants().get(0)), check.verdict(), check::toString);
        }
    }
}
