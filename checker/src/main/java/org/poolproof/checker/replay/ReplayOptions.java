package org.poolproof.checker.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.OutputFile;
import org.poolproof.checks.run.UsageException;

/**
 * What is to be done with a counterexample.
 *
 * @param replays whether to force it on a real JVM
 * @param reproducer the file to write for the first one that a real JVM confirms; null for none
 */
public record ReplayOptions(boolean replays, @Nullable Path reproducer) {

    public static final ReplayOptions NONE = new ReplayOptions(false, null);

    /** A reproducer is replayed too, so that none is written that does not work. */
    public ReplayOptions {
        replays |= reproducer != null;
        if (replays
                && Stream.of("jdk.jdi", "jdk.compiler")
                        .anyMatch(
                                module -> ModuleLayer.boot().findModule(module).isEmpty())) {
            throw new UsageException("--replay and --reproducer need a JDK, with its compiler and its debugger");
        }
        if (reproducer != null) {
            requireWritable(reproducer.toAbsolutePath());
        }
    }

    private static void requireWritable(Path file) {
        if (!file.toString().endsWith(".java")) {
            throw new UsageException("--reproducer needs a file name that ends in .java, not " + file);
        }
        OutputFile.requireWritable("--reproducer", file, "reproducer", Reproducer.FIRST_WORDS);
    }

    /** The options that bear on a verdict. */
    public List<String> arguments() {
        return replays ? List.of("--replay") : List.of();
    }
}
