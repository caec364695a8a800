package org.poolproof.stress.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.Outcome;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.gate.Judgement.Row;
import org.poolproof.stress.rig.Scope;

/**
 * Decides what the evidence on a race amounts to. jcstress passes whatever shows no forbidden outcome, and so passes a
 * test that never ran. Here a pass needs runs that all finished, enough samples, threads that ran at the same time, and every side of the race.
 */
public final class Gate {
    /** The fewest samples in which the threads must have run at the same time, where a race has a start line. */
    static final long FEWEST_TOGETHER = 50;

    private static final String UNDESCRIBED = "No outcome of the race describes this.";

    private Gate() {}

    /** The fewest samples that count as having tried a race. */
    public static long fewestSamples(Scope scope) {
        return scope == Scope.PART ? 50_000 : 200;
    }

    public static Judgement judge(RaceInfo race, Tally evidence) {
        List<Row> rows = rows(race, evidence.counts);
        long samples = rows.stream().mapToLong(Row::count).sum();
        List<Row> forbidden = rows.stream()
                .filter(row -> !row.allowed() && !row.description().equals(UNDESCRIBED))
                .sorted(Comparator.comparingLong(Row::count).reversed())
                .toList();
        if (!forbidden.isEmpty()) {
            Row worst = forbidden.get(0);
            List<String> violated = forbidden.stream()
                    .flatMap(row -> refutedBy(row.description()).stream())
                    .distinct()
                    .toList();
            // A JVM that had to be ended took its counts with it.
            String rate = evidence.stuckAt != null
                    ? ""
                    : String.format(Locale.ROOT, " This was seen in %,d of %,d samples.", worst.count(), samples);
            String reason = fault(worst) + rate;
            return new Judgement(Kind.VIOLATED, reason, violated, samples, rows, evidence.stuckAt);
        }
        if (evidence.stuckAt != null) {
            List<String> violated = List.of(race.declared().ifStuck());
            String reason = "a call that the race makes never returned.";
            return new Judgement(Kind.VIOLATED, reason, violated, samples, rows, evidence.stuckAt);
        }
        Optional<String> broken = Optional.ofNullable(evidence.failure).or(() -> undescribed(rows));
        Optional<String> reason = broken.or(() -> shortfall(race, rows, samples, evidence.together));
        Kind kind = broken.isPresent() ? Kind.BROKEN : reason.isPresent() ? Kind.THIN : Kind.PASSED;
        return new Judgement(kind, reason.orElse(""), List.of(), samples, rows, null);
    }

    /** The invariants with which the description of a forbidden outcome begins. */
    public static List<String> refutedBy(String description) {
        return List.of(description.substring(0, description.indexOf(':')).split(", "));
    }

    private static String fault(Row row) {
        return row.description().substring(row.description().indexOf(':') + 1).strip();
    }

    private static Optional<String> undescribed(List<Row> rows) {
        return rows.stream()
                .filter(row -> row.description().equals(UNDESCRIBED))
                .findFirst()
                .map(row -> "it saw an outcome that the race does not describe: " + row.id());
    }

    private static Optional<String> shortfall(RaceInfo race, List<Row> rows, long samples, long together) {
        long needed = fewestSamples(race.declared().scope());
        if (samples < needed) {
            return Optional.of(String.format(Locale.ROOT, "it took only %,d samples of %,d needed", samples, needed));
        }
        if (race.declared().scope() != Scope.PART && together < FEWEST_TOGETHER) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "its threads ran at the same time in only %,d samples of %,d needed; the machine may be busy",
                    together,
                    FEWEST_TOGETHER));
        }
        return Stream.of(race.declared().sides())
                .filter(side -> rows.stream()
                        .noneMatch(row -> row.count() > 0 && row.id().matches(side)))
                .findFirst()
                .map(side -> String.format(
                        Locale.ROOT, "one side of the race, \"%s\", never showed in %,d samples", side, samples));
    }

    private static List<Row> rows(RaceInfo race, Map<String, Long> counts) {
        List<Row> rows = new ArrayList<>();
        List<Outcome> unseen = new ArrayList<>(race.outcomes());
        counts.forEach((id, count) -> {
            Optional<Outcome> match = describe(race, id);
            match.ifPresent(unseen::remove);
            rows.add(match.map(outcome -> new Row(id, isAllowed(outcome), count, outcome.desc()))
                    .orElse(new Row(id, false, count, UNDESCRIBED)));
        });
        unseen.stream()
                .filter(outcome -> outcome.expect() == Expect.ACCEPTABLE)
                .forEach(outcome -> rows.add(new Row(String.join(" or ", outcome.id()), true, 0, outcome.desc())));
        return rows;
    }

    /** The first outcome with a matching pattern, or else the one that has none. */
    private static Optional<Outcome> describe(RaceInfo race, String id) {
        return first(race, id::matches).or(() -> first(race, String::isEmpty));
    }

    private static Optional<Outcome> first(RaceInfo race, Predicate<String> pattern) {
        return race.outcomes().stream()
                .filter(outcome -> Stream.of(outcome.id()).anyMatch(pattern))
                .findFirst();
    }

    private static boolean isAllowed(Outcome outcome) {
        return outcome.expect() == Expect.ACCEPTABLE || outcome.expect() == Expect.ACCEPTABLE_INTERESTING;
    }
}
