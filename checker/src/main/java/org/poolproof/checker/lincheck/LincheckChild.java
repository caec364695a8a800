package org.poolproof.checker.lincheck;

import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.Checks;
import org.poolproof.lincheck.Effort;
import org.poolproof.lincheck.LincheckCheck;
import org.poolproof.lincheck.Outcome;
import org.poolproof.lincheck.PoolSource;

/** The main class of a child JVM. Its arguments are the pool, the deadline, and the names of the checks. */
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
        Instant deadline = arguments[1].equals(NO_DEADLINE) ? null : Instant.parse(arguments[1]);
        List<String> names = List.of(arguments).subList(2, arguments.length);
        int left = names.size();
        for (LincheckCheck check : Checks.of(PoolSource.of(PoolSpec.decode(arguments[0])))) {
            if (!names.contains(check.name())) {
                continue;
            }
            if (deadline != null && Instant.now().isAfter(deadline)) {
                return;
            }
            parent.println(new Message(check.name(), 0, null).toLine());
            long start = System.nanoTime();
            Outcome outcome = check.run(effort(deadline, left--));
            parent.println(new Message(check.name(), (System.nanoTime() - start) / 1e9, outcome).toLine());
            if (outcome.kind() == Outcome.Kind.STUCK) {
                return;
            }
        }
    }

    private static Effort effort(@Nullable Instant deadline, int checksLeft) {
        if (deadline == null) {
            return Effort.QUICK;
        }
        Duration left = Duration.between(Instant.now(), deadline);
        return new Effort(1, left.dividedBy(checksLeft).minus(RESERVE), left);
    }
}
