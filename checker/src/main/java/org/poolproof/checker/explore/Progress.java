package org.poolproof.checker.explore;

import java.util.Locale;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Results;
import org.poolproof.explorer.search.Watch;

/** Tells how one search is getting on, a few times a second. */
final class Progress implements Watch {
    private static final long NANOS_BETWEEN_REPORTS = 200_000_000;

    private final String name;
    private final Results results;
    private final LongFunction<@Nullable String> limit;
    private long lastReport = System.nanoTime();

    /** When the states were last at their fewest, since a search that starts again counts from 0. */
    private long start = lastReport;

    private long lastStates;
    private int preemptions = -1;

    /** {@code limit} says why a search that needs so many bytes must stop, or gives null. */
    Progress(String name, Results results, LongFunction<@Nullable String> limit) {
        this.name = name;
        this.results = results;
        this.limit = limit;
    }

    @Override
    public void bounded(int bound) {
        preemptions = bound;
    }

    @Override
    public @Nullable String objection(long states, int depth, long bytes) {
        long now = System.nanoTime();
        start = states < lastStates ? now : start;
        lastStates = states;
        if (now - lastReport > NANOS_BETWEEN_REPORTS && now > start) {
            lastReport = now;
            results.progress(String.format(
                    Locale.ROOT,
                    "%s: %,d states, %,.0f a second, %s, %,d MB",
                    name,
                    states,
                    states * 1e9 / (now - start),
                    preemptions < 0 ? depth + " steps deep" : "preemption bound " + preemptions,
                    bytes >> 20));
        }
        preemptions = -1;
        return limit.apply(bytes);
    }
}
