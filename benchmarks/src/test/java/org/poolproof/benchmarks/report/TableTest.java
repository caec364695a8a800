package org.poolproof.benchmarks.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.poolproof.benchmarks.workload.Contender.JDK;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.benchmarks.workload.Bursts;

class TableTest {
    private static final Trial OURS = Trial.of(Bursts.class, "tiny", Metric.SCORE);

    private static double[] results(Trial trial) {
        if (trial.parameters().get("contender").equals("JDK")) {
            return new double[] {10, 8, 12};
        }
        return trial.parameters().get("workers").equals("2") ? new double[] {30, 32, 24} : new double[] {20, 24, 12};
    }

    @Test
    void cellHoldsTheRatioOfTheMediansTheRangeOfTheRoundsAndTheVerdict() {
        List<Row> rows = List.of(
                new Row("ratio", "Against", OURS, OURS.on(JDK), Target.atLeast(2.5)),
                new Row("alone", "Alone", OURS, null, Target.atMost(20)),
                new Row("free", "No target", OURS, null, null));
        assertEquals("""
                | Row | Workload, unit: compared with | Target | 2 workers | 8 workers |
                | --- | --- | --- | --- | --- |
                | `ratio` | Against | at least 2.5 | 30.0 / 10.0 = **3.0** (2.0 to 4.0) met \
                | 20.0 / 10.0 = **2.0** (1.0 to 3.0) missed |
                | `alone` | Alone | at most 20 | **30.0** (24.0 to 32.0) missed | **20.0** (12.0 to 24.0) met |
                | `free` | No target | none | **30.0** (24.0 to 32.0) | **20.0** (12.0 to 24.0) |
                """, new Table(rows, List.of(2, 8), TableTest::results).markdown());
    }
}
