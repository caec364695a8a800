package org.poolproof.stress.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.Outcome;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Trace;
import org.poolproof.stress.rig.Scope;

/**
 * Collects what the runs of one race show, and decides what that amounts to. jcstress passes whatever shows no
 * forbidden outcome, and so passes a test that never ran. Here a pass needs runs that all finished, enough samples,
 * threads that ran at the same time, and every side of the race.
 */
final class Gate {
    /** The fewest samples in which the threads must have run at the same time, where a race has a start line. */
    static final long FEWEST_TOGETHER = 50;

    private static final String UNDESCRIBED = "No outcome of the race describes this.";

    private final RaceInfo race;
    private final SortedMap<String, Long> counts = new TreeMap<>();

    /** The samples in which the threads of the race were all running as it began. */
    private long together;

    /** Why a run did not take place or did not finish, or saw what nobody foresaw. */
    private @Nullable String failure;

    /** Where the threads stood in a JVM that was ended because it hung. */
    private @Nullable String stuckAt;

    Gate(RaceInfo race) {
        this.race = race;
    }

    /** The fewest samples that count as having tried a race. */
    static long fewestSamples(Scope scope) {
        return scope == Scope.PART ? 50_000 : 200;
    }

    void saw(String outcome, long times) {
        counts.merge(outcome, times, Long::sum);
        if (failure == null && race.describe(outcome).isEmpty()) {
            failure = "it saw an outcome that the race does not describe: " + outcome;
        }
    }

    void sawTogether(long samples) {
        together += samples;
    }

    void failed(String reason) {
        failure = reason;
    }

    void stuck(String stacks) {
        stuckAt = stacks;
    }

    /** Whether more samples could still change the verdict. */
    boolean isOpen() {
        return failure == null && stuckAt == null && forbidden().isEmpty();
    }

    /** Whether nothing wrong was seen, but too little was. */
    boolean isThin() {
        return isOpen() && shortfall().isPresent();
    }

    Check judge(Check.Draft draft, double seconds) {
        draft.measured(seconds, samples()).outcomes(outcomes());
        List<Check.Outcome> forbidden = forbidden();
        if (!forbidden.isEmpty()) {
            Check.Outcome worst = forbidden.get(0);
            List<String> violated = RaceInfo.refutedBy(forbidden.stream().map(Check.Outcome::description));
            String fault = worst.description()
                    .substring(worst.description().indexOf(':') + 1)
                    .strip();
            // A JVM that had to be ended took its counts with it.
            String rate = stuckAt != null
                    ? ""
                    : String.format(Locale.ROOT, " This was seen in %,d of %,d samples.", worst.count(), samples());
            return draft.violated(violated, new Trace(fault + rate, List.of(), stuckAt));
        }
        if (stuckAt != null) {
            return draft.violated(
                    List.of(race.declared().ifStuck().label()),
                    new Trace("a call that the race makes never returned.", List.of(), stuckAt));
        }
        return Optional.ofNullable(failure)
                .or(this::shortfall)
                .map(draft::inconclusive)
                .orElseGet(draft::passed);
    }

    private long samples() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The commonest first. */
    private List<Check.Outcome> forbidden() {
        return outcomes().stream()
                .filter(outcome -> !outcome.allowed() && !outcome.description().equals(UNDESCRIBED))
                .sorted(Comparator.comparingLong(Check.Outcome::count).reversed())
                .toList();
    }

    private Optional<String> shortfall() {
        long needed = fewestSamples(race.declared().scope());
        if (samples() < needed) {
            return Optional.of(String.format(Locale.ROOT, "it took only %,d samples of %,d needed", samples(), needed));
        }
        if (race.declared().scope() != Scope.PART && together < FEWEST_TOGETHER) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "its threads ran at the same time in only %,d samples of %,d needed; the machine may be busy",
                    together,
                    FEWEST_TOGETHER));
        }
        return race.sides().stream()
                .filter(side -> outcomes().stream()
                        .noneMatch(seen -> seen.count() > 0 && seen.id().matches(side)))
                .findFirst()
                .map(side -> String.format(
                        Locale.ROOT, "one side of the race, \"%s\", never showed in %,d samples", side, samples()));
    }

    /** What was seen, then the ordinary outcomes that were not. */
    private List<Check.Outcome> outcomes() {
        List<Check.Outcome> rows = new ArrayList<>();
        List<Outcome> unseen = new ArrayList<>(race.outcomes());
        counts.forEach((id, count) -> {
            Optional<Outcome> match = race.describe(id);
            match.ifPresent(unseen::remove);
            rows.add(match.map(outcome -> new Check.Outcome(id, isAllowed(outcome), count, outcome.desc()))
                    .orElse(new Check.Outcome(id, false, count, UNDESCRIBED)));
        });
        unseen.stream()
                .filter(outcome -> outcome.expect() == Expect.ACCEPTABLE)
                .forEach(outcome ->
                        rows.add(new Check.Outcome(String.join(" or ", outcome.id()), true, 0, outcome.desc())));
        return rows;
    }

    private static boolean isAllowed(Outcome outcome) {
        return outcome.expect() == Expect.ACCEPTABLE || outcome.expect() == Expect.ACCEPTABLE_INTERESTING;
    }
}
