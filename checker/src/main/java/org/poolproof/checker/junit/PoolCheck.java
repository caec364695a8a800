package org.poolproof.checker.junit;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checker.cli.Installation;
import org.poolproof.checker.cli.Main;

/**
 * Checks a pool from a test, in JUnit or any other framework that takes an {@link AssertionError} as a failure.
 *
 * <pre>{@code
 * PoolCheck.of(Pools.class, "create").explore("--submitters", "2", "--shutdown", "both");
 * }</pre>
 *
 * <p>Each check takes the options of the command of its name, and returns only if everything passed. A violation or an
 * inconclusive result throws an {@code AssertionError} that holds the trace or the reason, and a wrong option or method
 * throws an {@link IllegalArgumentException}. The report goes to {@code --out}, or else to a temporary folder that is
 * kept only after a failure. The pool's code is run, and is not sandboxed.
 *
 * <p>Instances are immutable.
 */
public final class PoolCheck {
    private final List<String> arguments;

    private PoolCheck(List<String> arguments) {
        this.arguments = List.copyOf(arguments);
    }

    /**
     * Names the pool that a method of yours makes.
     *
     * @param owner the class that declares the method
     * @param method a public static method that returns an {@code ExecutorService}, and takes no arguments or
     *     {@code (int core, int max, int queue)}
     * @return a check of that pool
     */
    public static PoolCheck of(Class<?> owner, String method) {
        return ofPoolproof().naming("--pool", owner, method);
    }

    /**
     * Names Poolproof's own pool, on which to try a conjecture.
     *
     * @return a check of that pool
     */
    public static PoolCheck ofPoolproof() {
        return new PoolCheck(List.of());
    }

    /**
     * Adds a conjecture, which {@link #explore} checks in every state.
     *
     * @param owner the class that declares the method
     * @param method a public static boolean method that takes a {@link org.poolproof.checker.explore.PoolState}
     * @return a check of the same pool, with the conjecture
     */
    public PoolCheck invariant(Class<?> owner, String method) {
        return naming("--invariant", owner, method);
    }

    /**
     * Searches every interleaving: of one scenario if {@code options} describe one, and else of a matrix.
     *
     * @param options those of {@code poolproof explore}, a word each
     */
    public void explore(String... options) {
        run("explore", options);
    }

    /**
     * Runs the whole-pool scenarios under Lincheck, in a child JVM.
     *
     * @param options those of {@code poolproof lincheck}, a word each
     */
    public void lincheck(String... options) {
        run("lincheck", options);
    }

    /**
     * Runs the whole-pool races under jcstress, in child JVMs.
     *
     * @param options those of {@code poolproof stress}, a word each
     */
    public void stress(String... options) {
        run("stress", options);
    }

    private PoolCheck naming(String option, Class<?> owner, String method) {
        List<String> more = new ArrayList<>(arguments);
        more.addAll(List.of(option, owner.getName() + "#" + method));
        // The test's other classes are found through this JVM. This entry makes the repeat command work in a shell.
        if (owner.getProtectionDomain().getCodeSource() != null) {
            String location = Installation.locationOf(owner).toString();
            if (!more.contains(location)) {
                more.addAll(List.of("--class-path", location));
            }
        }
        return new PoolCheck(more);
    }

    private void run(String command, String[] options) {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(arguments);
        words.addAll(List.of(options));
        if (words.stream().anyMatch(word -> word.matches("--help|--version|-[hV]+"))) {
            throw new IllegalArgumentException("--help and --version would pass without checking anything");
        }
        try {
            Path scratch = Files.createTempDirectory("poolproof-");
            boolean ownFolder = words.stream().noneMatch(word -> word.matches("--out(=.*)?"));
            if (ownFolder) {
                words.addAll(List.of("--out", scratch.toString()));
            }
            StringWriter output = new StringWriter();
            int status = Main.run(words, new PrintWriter(output), new PrintWriter(output));
            if (!ownFolder || status == 0 || status == Main.USAGE) {
                delete(scratch);
            }
            if (status == Main.USAGE) {
                throw new IllegalArgumentException(output.toString().strip());
            }
            if (status != 0) {
                throw new AssertionError("poolproof " + command + " did not pass:\n"
                        + output.toString().strip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
