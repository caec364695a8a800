package org.poolproof.benchmarks.bugs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** One tool on one program, in a JVM of its own. */
record Hunt(Tool tool, Classic classic, boolean fixed) {
    /** The child's exit status is this plus its answer's ordinal, clear of the statuses of a JVM that fails. */
    private static final int FIRST_STATUS = 40;

    private static final int LINCHECKS_DEFAULT = 10_000;

    /** An answer, and how long the whole process took. */
    record Timed(Answer answer, Duration time) {}

    /** Starts the child, which writes its report to a file in {@code reports}, and stops it at the limit. */
    Timed run(Duration limit, Path reports) throws IOException, InterruptedException {
        String twin = fixed ? "fixed" : "buggy";
        String file = String.join(".", classic.name(), twin, tool.name().toLowerCase(Locale.ROOT), "txt");
        Path report = Files.createDirectories(reports).resolve(file);
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+EnableDynamicAgentLoading",
                        "-Djdk.attach.allowAttachSelf=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Hunt.class.getName(),
                        tool.name(),
                        classic.name(),
                        twin)
                .redirectErrorStream(true)
                .redirectOutput(report.toFile());
        long start = System.nanoTime();
        Process child = command.start();
        try {
            boolean ended = child.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
            Duration time = Duration.ofNanos(System.nanoTime() - start);
            // Lincheck only warns of a class that it could not instrument, and then misses every bug in it.
            if (Files.readString(report, StandardCharsets.ISO_8859_1).contains("Unable to transform")) {
                return new Timed(Answer.CRASHED, time);
            }
            return new Timed(ended ? answerOf(child.exitValue()) : Answer.OUT_OF_TIME, time);
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    private static Answer answerOf(int status) {
        for (Answer answer : Answer.values()) {
            if (statusOf(answer) == status) {
                return answer;
            }
        }
        return Answer.CRASHED;
    }

    @SuppressWarnings("EnumOrdinal") // Parent and child run the same classes.
    private static int statusOf(Answer answer) {
        return FIRST_STATUS + answer.ordinal();
    }

    /** The child. */
    @SuppressWarnings("CatchAndPrintStackTrace") // Its output is the report.
    public static void main(String[] args) {
        Classic classic = Classic.named(args[1]);
        Answer answer = Answer.CRASHED;
        try {
            answer = Tool.valueOf(args[0])
                    .judge(args[2].equals("fixed") ? classic.fixed() : classic.buggy(), LINCHECKS_DEFAULT);
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
        }
        // Lincheck may leave the program's threads deadlocked.
        System.exit(statusOf(answer));
    }
}
