package org.poolproof.benchmarks.process;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that has ended, or was stopped at its limit, with all that it printed. */
public record TimedProcess(int status, double seconds, String output) {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** The status of a process that was stopped at its limit. */
    public static final int STOPPED = -1;

    /** The explorer's line for a check, or Spin's count. */
    private static final Pattern STATES = Pattern.compile("\\(([\\d,]+) states, |(\\d[\\d.e+]*) states, stored");

    /** The command of a JVM with our classes, to which Lincheck can attach. Options and a main class follow it. */
    public static List<String> ownJvm() {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(JAVA, "-XX:+EnableDynamicAgentLoading", "-Djdk.attach.allowAttachSelf=true", "-cp", classPath);
    }

    /** Runs {@code command} in {@code folder}, which also gets its output as {@code name}.txt. */
    public static TimedProcess run(String name, List<String> command, Path folder, Duration limit)
            throws IOException, InterruptedException {
        Path log = Files.createDirectories(folder).resolve(name + ".txt");
        long start = System.nanoTime();
        Process child = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = child.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS) ? child.exitValue() : STOPPED;
            return new TimedProcess(
                    status, (System.nanoTime() - start) / 1e9, Files.readString(log, StandardCharsets.ISO_8859_1));
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    public boolean passed() {
        return status == 0;
    }

    /** How many times as fast as {@code other} it was; NaN unless both passed, since only then did they do the same work. */
    public double speedBeside(TimedProcess other) {
        return passed() && other.passed() ? other.seconds / seconds : Double.NaN;
    }

    public String cell() {
        double states = STATES.matcher(output)
                .results()
                .map(found -> found.group(1) != null ? found.group(1).replace(",", "") : found.group(2))
                .mapToDouble(Double::parseDouble)
                .sum();
        String count = states == 0 ? "" : String.format(Locale.ROOT, ", %,.0f states", states);
        String end = passed() ? "" : status == STOPPED ? ", stopped" : ", status " + status;
        return String.format(Locale.ROOT, "%.1f s%s%s", seconds, count, end);
    }
}
