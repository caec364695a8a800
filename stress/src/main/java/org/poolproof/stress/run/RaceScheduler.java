package org.poolproof.stress.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.text.Formats;
import org.poolproof.stress.rig.Scope;

/**
 * Runs races one after the other, and divides the time between them. Each gets its share of what is left when its turn
 * comes, so a slow machine shortens the runs instead of lengthening the whole. Those that saw too little get a second
 * run at the end.
 */
final class RaceScheduler {
    /** When a run with no budget stops starting JVMs. */
    private static final Duration QUICK_LIMIT = Duration.ofSeconds(60);

    /** How far past the end a JVM may run: long enough to confirm a hang that began in time. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** What a JVM may take beyond its sampling time, even on a loaded machine, before it counts as frozen. */
    private static final Duration FROZEN = Duration.ofSeconds(60);

    private static final Duration LONGEST_SAMPLING = Duration.ofSeconds(20);
    private static final Duration MOST_KEPT_FOR_SECOND_RUNS = Duration.ofSeconds(8);

    private final PoolSpec pool;
    private final RunOptions options;
    private final Results results;
    private final Fork.Launcher launcher;
    private final int processors;

    private final Deadline end;
    private final Deadline endOfFirstRuns;

    /** What a JVM has lately cost beyond its sampling time. */
    private Duration startUp = Duration.ofMillis(500);

    RaceScheduler(
            PoolSpec pool,
            RunOptions options,
            Results results,
            Fork.Launcher launcher,
            int processors,
            LongSupplier nanoClock) {
        this.pool = pool;
        this.options = options;
        this.results = results;
        this.launcher = launcher;
        this.processors = processors;
        Duration whole = Objects.requireNonNullElse(options.budget(), QUICK_LIMIT);
        end = new Deadline(whole, nanoClock);
        endOfFirstRuns = new Deadline(whole.minus(min(whole.dividedBy(8), MOST_KEPT_FOR_SECOND_RUNS)), nanoClock);
    }

    /** Whether each actor of the race can have a processor. */
    boolean fits(RaceInfo race) {
        return race.actors().size() <= processors;
    }

    /** Reports on every race, whether it ran or not, unless a violation ends a run that is to fail fast. */
    void run(List<RaceInfo> races) throws InterruptedException {
        List<Turn> thin = new ArrayList<>();
        for (int i = 0; i < races.size(); i++) {
            Turn turn = new Turn(races.get(i), " (" + (i + 1) + " of " + races.size() + "), ");
            Duration share = endOfFirstRuns.share(
                    races.subList(i, races.size()), race -> quickCost(race).toMillis());
            turn.spend(options.budget() == null ? min(share, quickCost(turn.race)) : share);
            if (turn.gate.isThin()) {
                thin.add(turn);
            } else if (!report(turn)) {
                return;
            }
        }
        for (int i = 0; i < thin.size(); i++) {
            thin.get(i).runAgain(end.share(thin.size() - i));
            if (!report(thin.get(i))) {
                return;
            }
        }
    }

    /** Says whether to go on. */
    private boolean report(Turn turn) {
        Check check = turn.check();
        results.add(check);
        return !(options.failFast() && check.verdict() == Verdict.VIOLATED);
    }

    private static Duration quickSampling(RaceInfo race) {
        return Duration.ofMillis(race.declared().scope() == Scope.PART ? 400 : 1200);
    }

    private Duration quickCost(RaceInfo race) {
        return quickSampling(race).plus(startUp);
    }

    private static Duration min(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }

    private static Duration max(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    /** The runs of one race. */
    private final class Turn {
        private final RaceInfo race;
        private final String position;
        private final Duration shortest;
        private final Gate gate;
        private final List<Jit> jits = new ArrayList<>();
        private Duration took = Duration.ZERO;

        Turn(RaceInfo race, String position) {
            this.race = race;
            this.position = position;
            gate = new Gate(race);
            shortest = quickSampling(race).dividedBy(4);
        }

        void spend(Duration share) throws InterruptedException {
            if (!fits(race)) {
                gate.failed("not run: its " + race.actors().size()
                        + " actors need a processor each, and this machine has " + processors);
                return;
            }
            if (!hasTime()) {
                gate.failed("not run: the time ran out before its turn");
                return;
            }
            long forks = forksFor(share);
            do {
                Duration slice = share.minus(took).dividedBy(forks - jits.size());
                fork(Jit.of(jits.size()), slice.minus(startUp));
            } while (jits.size() < forks && gate.isOpen() && share.minus(took).compareTo(shortest.plus(startUp)) > 0);
        }

        /** More time buys first more JIT configurations, then longer runs, then further rounds. */
        private long forksFor(Duration share) {
            long configurations = Math.min(share.dividedBy(quickCost(race).multipliedBy(2)), Jit.values().length);
            return Math.max(1, Math.max(configurations, share.dividedBy(LONGEST_SAMPLING)));
        }

        void runAgain(Duration share) throws InterruptedException {
            if (hasTime()) {
                fork(Jit.TIERED, min(quickSampling(race).multipliedBy(3), share.minus(startUp)));
            }
        }

        private void fork(Jit jit, Duration wanted) throws InterruptedException {
            results.progress(race.name() + position + jit.label());
            jits.add(jit);
            Duration start = end.spent();
            Duration sampling = max(wanted, shortest);
            Duration limit = min(sampling.plus(FROZEN), end.left().plus(GRACE));
            new Fork(race, jit, sampling).run(launcher, pool, limit, gate);
            Duration cost = end.spent().minus(start);
            took = took.plus(cost);
            if (gate.isOpen()) {
                Duration overhead = max(cost.minus(sampling), Duration.ZERO);
                startUp = startUp.multipliedBy(3).plus(overhead).dividedBy(4);
            }
        }

        private boolean hasTime() {
            return end.left().compareTo(shortest) >= 0;
        }

        Check check() {
            // The hook of a user's pool cannot be seen.
            List<String> invariants = race.invariants().stream()
                    .filter(name -> !(pool.isUsers() && name.equals(Invariant.TERMINATED_ONCE.label())))
                    .toList();
            List<String> notes = new ArrayList<>(List.of(race.description()));
            if (!jits.isEmpty()) {
                String kinds = jits.stream().distinct().map(Jit::label).collect(Collectors.joining(", "));
                notes.add("It ran in " + Formats.counted(jits.size(), "JVM") + ": " + kinds + ".");
            }
            Check.Draft draft = Check.of(Layer.STRESS, race.name(), invariants, pool.repeat(Layer.STRESS, race.name()));
            Check check = gate.judge(draft.notes(notes), took.toMillis() / 1e3);
            return jits.isEmpty() && fits(race) ? check.forLackOfTime() : check;
        }
    }
}
