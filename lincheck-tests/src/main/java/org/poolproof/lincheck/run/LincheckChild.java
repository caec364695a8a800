package org.poolproof.lincheck.run;

import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.LincheckChecks;
import org.poolproof.lincheck.meter.Effort;
import org.poolproof.lincheck.meter.LincheckCheck;
import org.poolproof.lincheck.meter.Meter;

/** The main class of a child JVM. Its arguments are the pool, the deadline, a folder, and the names of the checks. */
public final class LincheckChild {
    static final String NO_DEADLINE = "none";

    /** Is kept back for each check that is still to come, so that deepening one does not starve the rest. */
    private static final Duration RESERVE = Duration.ofSeconds(2);

    private LincheckChild() {}

    public static void main(String[] arguments) {
        PrintStream parent = System.out;
        // A user's pool makes its own threads, and races make tasks throw on them.
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            if (thread.getName().equals("main")) {
                thrown.printStackTrace(parent);
            }
        });
        Duration budget =
                arguments[1].equals(NO_DEADLINE) ? null : Duration.between(Instant.now(), Instant.parse(arguments[1]));
        Deadline deadline = Deadline.after(budget);
        List<String> names = List.of(arguments).subList(3, arguments.length);
        int left = names.size();
        for (LincheckCheck check : LincheckChecks.of(PoolSpec.decode(arguments[0]))) {
            if (names.contains(check.name()) && !deadline.hasPassed() && !Meter.hasLeftThreads()) {
                parent.println(new Message(check.name(), null).toLine());
                Effort effort = budget == null
                        ? Effort.QUICK
                        : new Effort(1, deadline.share(left--).minus(RESERVE), deadline.left());
                parent.println(new Message(check.name(), check.run(effort, Path.of(arguments[2]))).toLine());
            }
        }
    }
}
