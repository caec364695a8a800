package org.poolproof.benchmarks.report;

import java.util.Objects;
import org.openjdk.jmh.results.IterationResult;

/** Which of an iteration's results a row reads. */
enum Metric {
    SCORE,
    MEDIAN_SAMPLE,
    BYTES_ALLOCATED,
    READING;

    double of(IterationResult iteration) {
        return switch (this) {
            case SCORE -> iteration.getPrimaryResult().getScore();
            case MEDIAN_SAMPLE -> iteration.getPrimaryResult().getStatistics().getPercentile(50);
            case BYTES_ALLOCATED -> secondary(iteration, "gc.alloc.rate.norm");
            case READING -> secondary(iteration, "value");
        };
    }

    private static double secondary(IterationResult iteration, String name) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(name), name)
                .getScore();
    }
}
