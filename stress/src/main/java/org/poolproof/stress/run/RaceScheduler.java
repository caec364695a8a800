package org.poolproof.stress.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.stress.gate.Gate;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.gate.RaceInfo;
import org.poolproof.stress.gate.Tally;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.rig.Subject;

/**
 * Runs races one after the other, and divides the time between them. Each gets its share of what is left when its turn
 * comes, so a slow machine shortens the runs instead of lengthening the whole. Those that saw too little get a second
 * run at the end.
 */
public final class RaceScheduler {
    /** When a run with no budget stops starting JVMs. */
    private static final Duration QUICK_LIMIT = Duration.ofSeconds(60);

    /** How far past the end a JVM may run: long enough to confirm a hang that began in time. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** What a JVM may take beyond its sampling time, even on a loaded machine, before it counts as frozen. */
    private static final Duration FROZEN = Duration.ofSeconds(60);

    private static final Duration LONGEST_SAMPLING = Duration.ofSeconds(20);
    private static final Duration MOST_KEPT_FOR_SECOND_RUNS = Duration.ofSeconds(8);

    /** Is told what happens, on the thread that runs the campaign. */
    public interface Listener {
        default void starting(RaceInfo race, Jit jit) {}

        /** Takes a race's report, and says whether to go on. */
        boolean finished(Report report);
    }

    private final Launcher launcher;
    private final Subject subject;
    private final int processors;
    private final LongSupplier nanoClock;

    /** What a JVM has lately cost beyond its sampling time. */
    private Duration startUp = Duration.ofMillis(500);

    public RaceScheduler(Launcher launcher, Subject subject) {
        this(launcher, subject, Runtime.getRuntime().availableProcessors(), System::nanoTime);
    }

    RaceScheduler(Launcher launcher, Subject subject, int processors, LongSupplier nanoClock) {
        this.launcher = launcher;
        this.subject = subject;
        this.processors = processors;
        this.nanoClock = nanoClock;
    }

    /** Whether each actor of the race can have a processor. */
    public boolean fits(RaceInfo race) {
        return race.actors().size() <= processors;
    }

    /**
     * Reports on every race, whether it ran or not, until the listener says stop.
     *
     * @param budget the time to spend; null for one short run of each race
     */
    public void run(List<RaceInfo> races, @Nullable Duration budget, Listener listener) throws InterruptedException {
        Duration whole = budget == null ? QUICK_LIMIT : budget;
        Duration end = now().plus(whole);
        Duration endOfFirstRuns = end.minus(min(whole.dividedBy(8), MOST_KEPT_FOR_SECOND_RUNS));
        List<Turn> thin = new ArrayList<>();
        for (int i = 0; i < races.size(); i++) {
            Turn turn = new Turn(races.get(i), end, listener);
            Duration share = share(endOfFirstRuns, races.subList(i, races.size()));
            turn.spend(budget == null ? min(share, quickCost(turn.race)) : share);
            if (turn.judge().kind() == Kind.THIN) {
                thin.add(turn);
            } else if (!listener.finished(turn.report())) {
                return;
            }
        }
        for (int i = 0; i < thin.size(); i++) {
            thin.get(i).runAgain(end.minus(now()).dividedBy(thin.size() - i));
            if (!listener.finished(thin.get(i).report())) {
                return;
            }
        }
    }

    /** The part of the time until {@code end} that falls to the first of the waiting races. */
    private Duration share(Duration end, List<RaceInfo> waiting) {
        long all =
                waiting.stream().mapToLong(race -> quickCost(race).toMillis()).sum();
        return end.minus(now())
                .dividedBy(all)
                .multipliedBy(quickCost(waiting.get(0)).toMillis());
    }

    private static Duration quickSampling(RaceInfo race) {
        return Duration.ofMillis(race.declared().scope() == Scope.PART ? 400 : 1200);
    }

    private Duration quickCost(RaceInfo race) {
        return quickSampling(race).plus(startUp);
    }

    private Duration now() {
        return Duration.ofNanos(nanoClock.getAsLong());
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
        private final Duration end;
        private final Listener listener;
        private final Duration shortest;
        private final Tally evidence = new Tally();
        private final List<Jit> jits = new ArrayList<>();
        private Duration took = Duration.ZERO;

        Turn(RaceInfo race, Duration end, Listener listener) {
            this.race = race;
            this.end = end;
            this.listener = listener;
            shortest = quickSampling(race).dividedBy(4);
        }

        void spend(Duration share) throws InterruptedException {
            if (!fits(race)) {
                evidence.failed("not run: its " + race.actors().size()
                        + " actors need a processor each, and this machine has " + processors);
                return;
            }
            if (!hasTime()) {
                evidence.failed("not run: the time ran out before its turn");
                return;
            }
            long forks = forksFor(share);
            do {
                Duration slice = share.minus(took).dividedBy(forks - jits.size());
                fork(Jit.of(jits.size()), slice.minus(startUp));
            } while (jits.size() < forks && isOpen() && share.minus(took).compareTo(shortest.plus(startUp)) > 0);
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
            listener.starting(race, jit);
            jits.add(jit);
            Duration start = now();
            Duration sampling = max(wanted, shortest);
            Duration limit = min(sampling.plus(FROZEN), end.plus(GRACE).minus(start));
            new Fork(race, jit, sampling).run(launcher, subject, limit, evidence);
            Duration cost = now().minus(start);
            took = took.plus(cost);
            if (isOpen()) {
                Duration overhead = max(cost.minus(sampling), Duration.ZERO);
                startUp = startUp.multipliedBy(3).plus(overhead).dividedBy(4);
            }
        }

        private boolean hasTime() {
            return now().plus(shortest).compareTo(end) <= 0;
        }

        /** Whether more samples could still change the verdict. */
        private boolean isOpen() {
            Kind kind = judge().kind();
            return kind == Kind.PASSED || kind == Kind.THIN;
        }

        Judgement judge() {
            return Gate.judge(race, evidence);
        }

        Report report() {
            return new Report(race, judge(), took, List.copyOf(jits));
        }
    }
}
