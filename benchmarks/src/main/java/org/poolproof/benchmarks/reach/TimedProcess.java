package org.poolproof.benchmarks.reach;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process that has ended, or was stopped at its limit, with all that it printed. */
record TimedProcess(int status, double seconds, String output) {
    private static final int STOPPED = -1;

    /** The explorer's line for a check, or Spin's count. */
    private static final Pattern STATES = Pattern.compile("\\(([\\d,]+) states, |(\\d[\\d.e+]*) states, stored");

    /** Runs {@code command} in {@code folder}, which also gets its output as {@code name}.txt. */
    static TimedProcess run(String name, List<String> command, Path folder, Duration limit)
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

    boolean passed() {
        return status == 0;
    }

    /** How many times as fast as {@code other} it was; NaN unless both passed, since only then did they do the same work. */
    double speedBeside(TimedProcess other) {
        return passed() && other.passed() ? other.seconds / seconds : Double.NaN;
    }

    String cell() {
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
