package org.poolproof.explorer.search;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Schedule;

/** Hears how a search is getting on, many times a second, and may stop it. */
@FunctionalInterface
public interface Watch {
    /**
     * Null to go on; otherwise why to stop, as a clause.
     *
     * @param bytes what the search needs, with room for its next growth and for the hunt for cycles
     */
    @Nullable
    String objection(long states, int depth, long bytes);

    /** Hears of a counterexample or a witness. Its schedule can be had only meanwhile. */
    default void found(List<String> violated, Trace trace, Function<Schedule.Driver, Schedule> schedule) {}

    /** Hears that the next {@link #objection} is asked of a search of the runs with so many preemptions. */
    default void bounded(int preemptions) {}
}
