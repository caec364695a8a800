package org.poolproof.checker.replay;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.search.SearchResult;

/** What plays the part of the explorer's driver on a real JVM. */
public interface Cast {

    default Schedule.Driver driver() {
        return Schedule.Driver.REWRITTEN;
    }

    /** Why no real run could show this violation, as a clause; null if one could. */
    default @Nullable String obstacle(SearchResult found) {
        return null;
    }

    /**
     * The members of the reproducer's class {@code Scenario}: {@code prepare}, {@code play}, which the first thread runs,
     * and {@code judge}.
     */
    String scenario(Schedule schedule, SearchResult found);

    /** Whether the fault is one of threads that have run as far as they can. */
    boolean releasesTheThreads(Schedule schedule, SearchResult found);

    /** The fields of which the first that exists is to be compared with the trace's word; none if the judge needs no word. */
    default List<String> words(SearchResult found) {
        return List.of();
    }

    /** Those that the scenario's own code needs. */
    default List<String> jvmOptions() {
        return List.of();
    }
}
