package org.poolproof.checker.replay;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.schedule.Schedule;

/** What plays the part of the explorer's driver on a real JVM. */
public abstract class Cast {
    Cast() {}

    Schedule.Driver driver() {
        return Schedule.Driver.REWRITTEN;
    }

    /** Why no real run could show this violation, as a clause; null if one could. */
    @Nullable
    String obstacle(Violation found) {
        return null;
    }

    /**
     * The members of the reproducer's class {@code Scenario}: {@code prepare}, {@code play}, which the first thread runs,
     * and {@code judge}.
     */
    abstract String scenario(Violation found);

    /** Whether the fault is one of threads that have run as far as they can. */
    boolean releasesTheThreads(Violation found) {
        return found.lasts() && !found.schedule().loops();
    }

    /** The fields of which the first that exists is to be compared with the trace's word; none if the judge needs no word. */
    List<String> words(Violation found) {
        return List.of();
    }

    /** Those that the scenario's own code needs. */
    List<String> jvmOptions() {
        return List.of();
    }
}
