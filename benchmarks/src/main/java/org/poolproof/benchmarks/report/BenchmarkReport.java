package org.poolproof.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The benchmark command. */
@Command(
        name = "java -jar benchmarks.jar",
        description = "Runs Poolproof's pools beside their peers, and prints the ratios as a Markdown table.")
public final class BenchmarkReport implements Callable<Integer> {
    private static final int MAX_WORKERS = 1024;

    @Parameters(paramLabel = "ROW", description = "Run only the rows whose names contain one of these.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "JVMs to start for each figure (default: 2).")
    private int rounds = 2;

    @Option(names = "--short", description = "One round, and so no spread.")
    void oneRound(boolean chosen) {
        if (chosen) {
            rounds = 1;
        }
    }

    @Option(
            names = "--workers",
            split = ",",
            paramLabel = "N",
            description = "Pool sizes, from 1 to " + MAX_WORKERS + " (default: 2,8).")
    private List<Integer> workers = List.of(2, 8);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchmarkReport()).execute(arguments));
    }

    @Override
    public Integer call() throws RunnerException {
        if (workers.stream().anyMatch(count -> count < 1 || count > MAX_WORKERS)) {
            throw new ParameterException(spec.commandLine(), "--workers must be from 1 to " + MAX_WORKERS);
        }
        if (rounds < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds must be at least 1");
        }
        List<Row> rows = selectedRows();
        Map<Trial, double[]> results = measure(rows);
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                "JDK %s, %s %s, %s processors.%n%n",
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        out.print(new Table(rows, workers, trial -> Objects.requireNonNull(results.get(trial))).markdown());
        out.flush();
        return 0;
    }

    private List<Row> selectedRows() {
        List<Row> all = Rows.all();
        for (String filter : filters) {
            if (all.stream().noneMatch(row -> matches(row, filter))) {
                String names = all.stream().map(Row::name).collect(joining(", "));
                throw new ParameterException(spec.commandLine(), "No row matches '" + filter + "'. Rows: " + names);
            }
        }
        return all.stream()
                .filter(row -> filters.isEmpty() || filters.stream().anyMatch(filter -> matches(row, filter)))
                .toList();
    }

    private static boolean matches(Row row, String filter) {
        return row.name().contains(filter.toLowerCase(Locale.ROOT));
    }

    /** Runs every trial once in each round, so that a slow spell of the machine falls on both sides of a ratio. */
    private Map<Trial, double[]> measure(List<Row> rows) throws RunnerException {
        Map<Trial, double[]> results = new LinkedHashMap<>();
        for (int count : workers) {
            rows.stream()
                    .flatMap(row -> row.withWorkers(count).trials())
                    .forEach(trial -> results.put(trial, new double[rounds]));
        }
        PrintWriter progress = spec.commandLine().getErr();
        for (int round = 1; round <= rounds; round++) {
            progress.printf("Round %s of %s, %s trials ", round, rounds, results.size());
            for (Map.Entry<Trial, double[]> trial : results.entrySet()) {
                trial.getValue()[round - 1] = trial.getKey().measure();
                progress.printf(".");
            }
            progress.println();
        }
        return results;
    }
}
