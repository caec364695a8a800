package org.poolproof.checker.explore;

import java.util.Locale;
import org.poolproof.checks.run.Results;

/** Tells how one search is getting on, a few times a second. */
final class Progress {
    private static final long NANOS_BETWEEN_REPORTS = 200_000_000;

    private final String name;
    private final Results results;
    private long lastReport = System.nanoTime();

    Progress(String name, Results results) {
        this.name = name;
        this.results = results;
    }

    void report(long states, int depth, long bytes) {
        long now = System.nanoTime();
        if (now - lastReport > NANOS_BETWEEN_REPORTS) {
            lastReport = now;
            results.progress(String.format(
                    Locale.ROOT, "%s: %,d states, %d steps deep, %,d MB", name, states, depth, bytes >> 20));
        }
    }
}
