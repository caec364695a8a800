package org.poolproof.benchmarks.report;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the table.
 *
 * @param name what selects it on the command line
 * @param baseline what the subject is divided by, or null if its figure stands alone
 * @param target null for a row that is there only for comparison
 */
record Row(
        String name,
        String workload,
        Trial subject,
        @Nullable Trial baseline,
        @Nullable Target target) {
    Row withWorkers(int workers) {
        return new Row(
                name,
                workload,
                subject.with("workers", workers),
                baseline == null ? null : baseline.with("workers", workers),
                target);
    }

    Stream<Trial> trials() {
        return Stream.concat(Stream.of(subject), Stream.ofNullable(baseline));
    }
}
