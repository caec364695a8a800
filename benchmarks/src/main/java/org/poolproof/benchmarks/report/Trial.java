package org.poolproof.benchmarks.report;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.poolproof.benchmarks.workload.Contender;

/** One JMH benchmark with its parameters fixed. */
record Trial(String benchmark, int threads, Metric metric, Map<String, String> parameters) {
    static Trial of(Class<?> type, String method, Metric metric) {
        return new Trial(type.getName() + "." + method, 1, metric, Map.of()).on(Contender.POOLPROOF);
    }

    Trial on(Contender contender) {
        return with("contender", contender);
    }

    Trial producers(int count) {
        return new Trial(benchmark, count, metric, parameters);
    }

    Trial with(String parameter, Object value) {
        Map<String, String> changed = new HashMap<>(parameters);
        changed.put(parameter, value.toString());
        return new Trial(benchmark, threads, metric, Map.copyOf(changed));
    }

    /** Runs it in a new JVM, and returns the median of its iterations. */
    double measure() throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(benchmark + "$")
                .threads(threads)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach(options::param);
        if (metric == Metric.BYTES_ALLOCATED) {
            options.addProfiler(GCProfiler.class);
        }
        var iterations =
                new Runner(options.build()).runSingle().getAggregatedResult().getIterationResults();
        return new ListStatistics(iterations.stream().mapToDouble(metric::of).toArray()).getPercentile(50);
    }
}
