package org.poolproof.stress.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.stress.RaceInfo;
import org.poolproof.stress.Scope;
import org.poolproof.stress.gate.Evidence;
import org.poolproof.stress.gate.Gate;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.rig.Subject;

/**
 * Runs races one after the other, and divides the time between them. Each gets its share of what is left when its turn
 * comes, so a slow start or a second run shortens the later races instead of lengthening the whole.
 */
public final class Campaign {
    /** When a run with no budget stops starting JVMs. */
    private static final Duration QUICK_LIMIT = Duration.ofSeconds(59);

    /** How far past the end a JVM may run: long enough to confirm a hang that began in time. */
    private static final Duration GRACE = Duration.ofSeconds(6);

    /** What a JVM may take beyond its sampling time, even on a loaded machine, before it counts as frozen. */
    private static final Duration FROZEN = Duration.ofSeconds(60);

    /** The usual cost of a JVM beyond its sampling time. */
    private static final Duration START_UP = Duration.ofMillis(400);

    private static final Duration LONGEST_SAMPLING = Duration.ofSeconds(20);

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

    public Campaign(Launcher launcher, Subject subject) {
        this(launcher, subject, Runtime.getRuntime().availableProcessors(), System::nanoTime);
    }

    Campaign(Launcher launcher, Subject subject, int processors, LongSupplier nanoClock) {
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
        Duration end = now().plus(budget == null ? QUICK_LIMIT : budget);
        for (int i = 0; i < races.size(); i++) {
            RaceInfo race = races.get(i);
            Duration share =
                    end.minus(now()).multipliedBy(weight(race)).dividedBy(weight(races.subList(i, races.size())));
            if (budget == null) {
                share = min(share, quickSampling(race).plus(START_UP));
            }
            if (!listener.finished(new Turn(race, end, listener).take(share))) {
                return;
            }
        }
    }

    private static Duration quickSampling(RaceInfo race) {
        return Duration.ofMillis(race.declared().scope() == Scope.PART ? 400 : 1100);
    }

    private static long weight(RaceInfo race) {
        return quickSampling(race).plus(START_UP).toMillis();
    }

    private static long weight(List<RaceInfo> races) {
        return races.stream().mapToLong(Campaign::weight).sum();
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
        private final Duration start = now();
        private final Evidence evidence = new Evidence();
        private final List<Jit> jits = new ArrayList<>();

        Turn(RaceInfo race, Duration end, Listener listener) {
            this.race = race;
            this.end = end;
            this.listener = listener;
        }

        Report take(Duration share) throws InterruptedException {
            Duration shortest = quickSampling(race).dividedBy(4);
            if (!fits(race)) {
                evidence.failed("not run: its " + race.actors().size() + " actors need a processor each, and this"
                        + " machine has " + processors);
            } else if (left().compareTo(shortest) < 0) {
                evidence.failed("not run: the time ran out before its turn");
            } else {
                spend(share, shortest);
                Duration retry = min(quickSampling(race).multipliedBy(3), left());
                if (judge().kind() == Kind.THIN && retry.compareTo(shortest) >= 0) {
                    fork(Jit.TIERED, retry);
                }
            }
            return new Report(race, judge(), now().minus(start), List.copyOf(jits));
        }

        /** More time buys first more JIT configurations, then longer runs, then further rounds. */
        private void spend(Duration share, Duration shortest) throws InterruptedException {
            long affordable =
                    share.dividedBy(quickSampling(race).multipliedBy(2).plus(START_UP));
            long forks =
                    Math.max(1, Math.max(Math.min(affordable, Jit.values().length), share.dividedBy(LONGEST_SAMPLING)));
            for (int fork = 0; fork < forks; fork++) {
                Duration sampling =
                        start.plus(share).minus(now()).dividedBy(forks - fork).minus(START_UP);
                Kind kind = judge().kind();
                if (kind == Kind.VIOLATED || kind == Kind.BROKEN || (fork > 0 && sampling.compareTo(shortest) < 0)) {
                    return;
                }
                fork(Jit.of(fork), max(sampling, shortest));
            }
        }

        private void fork(Jit jit, Duration sampling) throws InterruptedException {
            listener.starting(race, jit);
            jits.add(jit);
            Duration limit = min(sampling.plus(FROZEN), left().plus(GRACE));
            new Fork(race, jit, sampling).run(launcher, subject, limit, evidence);
        }

        private Duration left() {
            return end.minus(now());
        }

        private Judgement judge() {
            return Gate.judge(race, evidence);
        }
    }
}
