package org.poolproof.benchmarks.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;

class BenchmarkReportTest {
    private static void assertRefused(String reason, String... arguments) {
        StringWriter errors = new StringWriter();
        assertEquals(
                2,
                new CommandLine(new BenchmarkReport())
                        .setErr(new PrintWriter(errors))
                        .execute(arguments));
        assertTrue(errors.toString().contains(reason), errors + " for " + Arrays.toString(arguments));
    }

    @Test
    void filterThatMatchesNothingIsRefusedWithTheRowNames() {
        assertRefused("No row matches 'bust'. Rows: burst1-jdk, ", "LATENCY", "bust");
    }

    @Test
    void impossibleNumbersAreRefused() {
        assertRefused("--rounds must be at least 1", "--rounds", "0");
        assertRefused("--workers must be from 1 to 1024", "--workers", "2,0");
    }

    @Test
    void everyRowNamesOneBenchmarkAndFixesAllItsParameters() {
        var silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        for (Trial trial :
                Rows.all().stream().flatMap(row -> row.withWorkers(2).trials()).toList()) {
            var found = BenchmarkList.defaultList().find(silent, List.of(trial.benchmark() + "$"), List.of());
            assertEquals(1, found.size(), trial.toString());
            assertEquals(
                    found.first().getParams().get().keySet(), trial.parameters().keySet());
        }
    }
}
