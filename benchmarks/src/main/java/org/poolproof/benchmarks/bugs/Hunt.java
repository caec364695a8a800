package org.poolproof.benchmarks.bugs;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.poolproof.benchmarks.process.TimedProcess;

/** One tool on one program, in a JVM of its own. */
record Hunt(Tool tool, Classic classic, boolean fixed) {
    /** The child's exit status is this plus its answer's ordinal, clear of the statuses of a JVM that fails. */
    private static final int FIRST_STATUS = 40;

    private static final int LINCHECKS_DEFAULT = 10_000;

    /** An answer, and how long the whole process took. */
    record Timed(Answer answer, double seconds) {}

    /** Starts the child, which writes its report to a file in {@code reports}, and stops it at the limit. */
    Timed run(Duration limit, Path reports) throws IOException, InterruptedException {
        String twin = fixed ? "fixed" : "buggy";
        List<String> command = new ArrayList<>(TimedProcess.ownJvm());
        command.addAll(List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(Hunt.class.getName(), tool.name(), classic.name(), twin));
        String name = String.join(".", classic.name(), twin, tool.name().toLowerCase(Locale.ROOT));
        TimedProcess child = TimedProcess.run(name, command, reports, limit);
        // Lincheck only warns of a class that it could not instrument, and then misses every bug in it.
        boolean blind = child.output().contains("Unable to transform");
        return new Timed(blind ? Answer.CRASHED : answerOf(child.status()), child.seconds());
    }

    private static Answer answerOf(int status) {
        for (Answer answer : Answer.values()) {
            if (statusOf(answer) == status) {
                return answer;
            }
        }
        return status == TimedProcess.STOPPED ? Answer.OUT_OF_TIME : Answer.CRASHED;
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
