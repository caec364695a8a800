package org.poolproof.benchmarks.report;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Repeated measurements of one quantity, in the order taken. */
record Samples(List<Double> values) {
    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    double min() {
        return Collections.min(values);
    }

    double max() {
        return Collections.max(values);
    }

    /** The ratio in each round. */
    Samples over(Samples other) {
        return new Samples(IntStream.range(0, values.size())
                .mapToObj(round -> values.get(round) / other.values.get(round))
                .toList());
    }
}
