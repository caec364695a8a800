package org.poolproof.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/**
 * The results in Markdown: a line for each row, and a column for each number of workers.
 *
 * @param results a trial's figure in each round
 */
record Table(List<Row> rows, List<Integer> workers, Function<Trial, double[]> results) {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    String markdown() {
        List<String> headings = List.of("Row", "Workload, unit: compared with", "Target");
        return line(headings, count -> count + " workers")
                + line(List.of("---", "---", "---"), count -> "---")
                + rows.stream().map(this::line).collect(joining());
    }

    private String line(Row row) {
        Target target = row.target();
        return line(
                List.of("`" + row.name() + "`", row.workload(), target == null ? "none" : target.text()),
                count -> cell(row.withWorkers(count)));
    }

    private String line(List<String> leading, Function<Integer, String> cell) {
        return Stream.concat(leading.stream(), workers.stream().map(cell)).collect(joining(" | ", "| ", " |\n"));
    }

    private String cell(Row row) {
        double[] rounds = results.apply(row.subject());
        ListStatistics spread = new ListStatistics(rounds);
        double figure = spread.getPercentile(50);
        String cell = "";
        Trial baseline = row.baseline();
        if (baseline != null) {
            double[] others = results.apply(baseline);
            double other = new ListStatistics(others).getPercentile(50);
            cell = format(figure) + " / " + format(other) + " = ";
            figure /= other;
            spread = new ListStatistics(IntStream.range(0, rounds.length)
                    .mapToDouble(round -> rounds[round] / others[round])
                    .toArray());
        }
        cell += "**" + format(figure) + "**";
        if (rounds.length > 1) {
            cell += " (" + format(spread.getMin()) + " to " + format(spread.getMax()) + ")";
        }
        Target target = row.target();
        return target == null ? cell : cell + (target.isMetBy().test(figure) ? " met" : " missed");
    }

    private static String format(double figure) {
        return figure == 0
                ? "0"
                : BigDecimal.valueOf(figure).round(THREE_DIGITS).toPlainString();
    }
}
