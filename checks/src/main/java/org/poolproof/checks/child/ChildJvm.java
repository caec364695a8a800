package org.poolproof.checks.child;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.child.ChildExit.Ending;
import org.poolproof.checks.run.Deadline;

/**
 * Runs a main class in a new JVM of the running JDK, with this JVM's classes. However the run ends, the child and its
 * descendants are gone afterwards.
 */
public final class ChildJvm {
    private static final long POLL_MILLIS = 50;

    private final String mainClass;
    private final Path log;
    private final Duration timeLimit;
    private final List<Path> classPath = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private Path directory;
    private @Nullable Duration silenceLimit;
    private Consumer<String> onLine = line -> {};
    private BooleanSupplier stop = () -> false;

    /**
     * Prepares a run.
     *
     * @param log the file that receives the child's standard output and error, in UTF-8; it is overwritten
     */
    public ChildJvm(String mainClass, Path log, Duration timeLimit) {
        this.mainClass = mainClass;
        this.log = log.toAbsolutePath();
        this.timeLimit = timeLimit;
        this.directory = this.log.resolveSibling(".").normalize();
    }

    /** Adds entries whose classes take the place of ours. */
    public ChildJvm classPath(List<Path> entries) {
        classPath.addAll(entries);
        return this;
    }

    public ChildJvm jvmOptions(List<String> options) {
        jvmOptions.addAll(options);
        return this;
    }

    public ChildJvm arguments(List<String> words) {
        arguments.addAll(words);
        return this;
    }

    /** Sets the child's working folder. The default is the folder of the log. */
    public ChildJvm directory(Path directory) {
        this.directory = directory;
        return this;
    }

    /** Ends a child that prints no line for this long. */
    public ChildJvm silenceLimit(Duration limit) {
        silenceLimit = limit;
        return this;
    }

    /** Gives each line of output to {@code onLine}, on the thread that called {@link #run}. */
    public ChildJvm onLine(Consumer<String> onLine) {
        this.onLine = onLine;
        return this;
    }

    /** Ends the child as soon as {@code stop} says so. It is asked on the thread that called {@link #run}. */
    public ChildJvm stopWhen(BooleanSupplier stop) {
        this.stop = stop;
        return this;
    }

    /** Starts the child and waits for its end. */
    public ChildExit run() throws InterruptedException {
        Deadline deadline = Deadline.after(timeLimit);
        try {
            Files.createDirectories(log.resolveSibling("."));
            Files.createDirectories(directory);
            Files.write(log, new byte[0]);
            try (LogTail tail = new LogTail(log, onLine)) {
                Ending ending;
                int status;
                try (ProcessTree tree = ProcessTree.start(AmbientOptions.without(builder()))) {
                    ending = watch(tree, tail, deadline);
                    status = ending == Ending.EXITED ? tree.root().exitValue() : -1;
                }
                tail.readToEnd();
                return new ChildExit(ending, status, deadline.secondsSpent(), log, tail.lastLines());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot run a child JVM: " + e.getMessage(), e);
        }
    }

    private Ending watch(ProcessTree tree, LogTail tail, Deadline deadline) throws IOException, InterruptedException {
        Deadline silence = Deadline.after(silenceLimit);
        while (!tree.root().waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            tree.noteDescendants();
            if (tail.readNewLines()) {
                silence = Deadline.after(silenceLimit);
            }
            if (stop.getAsBoolean()) {
                return Ending.STOPPED;
            }
            if (deadline.hasPassed()) {
                return Ending.TIMED_OUT;
            }
            if (silence.hasPassed()) {
                return Ending.SILENT;
            }
        }
        return Ending.EXITED;
    }

    /**
     * Runs {@code mainClass} in this JVM's place, on its standard streams and with no time limit.
     *
     * @return the child's exit status
     */
    public static int handOver(String mainClass, List<String> jvmOptions, List<String> arguments)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command(jvmOptions, List.of(), mainClass, arguments));
        try (ProcessTree tree =
                ProcessTree.start(AmbientOptions.without(builder).inheritIO())) {
            return tree.root().waitFor();
        }
    }

    private ProcessBuilder builder() {
        // JDK 17 reads the first of these properties for its standard streams, and later JDKs the other two.
        List<String> options =
                new ArrayList<>(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
        options.addAll(0, AmbientOptions.forAChild());
        options.addAll(jvmOptions);
        // A file, not a pipe: a grandchild that keeps a pipe open would keep us reading it.
        return new ProcessBuilder(command(options, classPath, mainClass, arguments))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    private static List<String> command(
            List<String> jvmOptions, List<Path> classPath, String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.add("-cp");
        command.add(Stream.concat(classPath.stream(), OwnClassPath.entries().stream())
                .map(entry -> entry.toAbsolutePath().toString())
                .distinct()
                .collect(Collectors.joining(File.pathSeparator)));
        command.add(ChildMain.class.getName());
        command.add(Long.toString(ProcessHandle.current().pid()));
        command.add(mainClass);
        command.addAll(arguments);
        return command;
    }
}
