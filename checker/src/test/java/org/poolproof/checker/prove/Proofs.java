package org.poolproof.checker.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.core.Ctl;

/** Runs the prover, on core as it ships or on an edited copy. */
final class Proofs {
    /** Long enough that a loaded machine changes no verdict. */
    static final Duration AMPLE = Duration.ofMinutes(2);

    private static final Path CORE_SOURCE = Path.of("../core/src/main/java/org/poolproof/core");

    private Proofs() {}

    static List<Check> run(ProveEngine engine, RunOptions options) throws InterruptedException {
        List<Check> checks = new ArrayList<>();
        engine.run(options, checks::add);
        return checks;
    }

    /** The checks that {@code only} selects, with the classes in {@code folder} in place of the bundled ones. */
    static List<Check> run(Path folder, String... only) throws InterruptedException {
        return run(new ProveEngine(), options(folder, AMPLE, only));
    }

    static RunOptions options(Path folder, Duration budget, String... only) {
        return new RunOptions(List.of(folder), budget, List.of(only), Shard.WHOLE, false, folder);
    }

    static Check named(List<Check> checks, String name) {
        return checks.stream()
                .filter(check -> check.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    /** Compiles one file of core into {@code folder}, after replacing each old text by the new one that follows it. */
    static void edit(Path folder, String file, String... oldAndNew) throws IOException {
        String source = Files.readString(CORE_SOURCE.resolve(file + ".java"))
                .replaceAll("//.*", "")
                .replaceAll("\\s+", " ");
        for (int i = 0; i < oldAndNew.length; i += 2) {
            int at = source.indexOf(oldAndNew[i]);
            assertTrue(at >= 0 && at == source.lastIndexOf(oldAndNew[i]), file + " must have once: " + oldAndNew[i]);
            source = source.replace(oldAndNew[i], oldAndNew[i + 1]);
        }
        compile(folder, Code.simpleName(file), source.replace("; ", ";\n"));
    }

    static void compile(Path folder, String className, String source) throws IOException {
        Path file = Files.writeString(folder.resolve(className + ".java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classPath =
                String.join(File.pathSeparator, folder.toString(), locationOf(Ctl.class), locationOf(Nullable.class));
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-g",
                        "-proc:none",
                        "-cp",
                        classPath,
                        "-d",
                        folder.toString(),
                        file.toString());
        assertEquals(0, status, () -> errors.toString(StandardCharsets.UTF_8));
    }

    private static String locationOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }

    /** Asserts a violation of {@code invariant} whose account has these parts, in this order. */
    static void assertRefuted(Check check, String invariant, String... parts) {
        assertEquals(Verdict.VIOLATED, check.verdict(), check::toString);
        assertTrue(check.violated().contains(invariant), check::toString);
        String account = check.trace().summary() + "\n" + check.trace().text();
        int from = 0;
        for (String part : parts) {
            int at = account.indexOf(part, from);
            assertTrue(at >= 0, () -> "'" + part + "' is missing or out of order in:\n" + account);
            from = at + part.length();
        }
    }

    static void assertInconclusive(Check check, String cause) {
        assertEquals(Verdict.INCONCLUSIVE, check.verdict(), check::toString);
        assertTrue(check.reason().contains(cause), check::toString);
    }

    static void assertProved(List<Check> checks) {
        assertTrue(checks.size() > 0);
        checks.forEach(check -> assertEquals(Verdict.PROVED, check.verdict(), check::toString));
    }
}
