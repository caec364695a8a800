package org.poolproof.lincheck.harness;

import static java.util.stream.Collectors.joining;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedLivelockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.TimeoutFailure;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Property;
import org.poolproof.lincheck.meter.Agent;
import org.poolproof.lincheck.meter.Effort;
import org.poolproof.lincheck.meter.LincheckCheck;
import org.poolproof.lincheck.meter.Meter;
import org.poolproof.lincheck.meter.Scenarios;

/**
 * A check that plays one script under many schedules, with real threads.
 *
 * @param usual the invocations that it makes by default
 * @param needed what must happen in some schedule
 * @param foreign whether the pool is a user's, which may rely on timed waits that expire
 */
public record Race(String name, int usual, Set<Property> checked, Set<Situation> needed, boolean foreign, Script script)
        implements LincheckCheck {
    /** Lincheck keeps the tree of its schedules in memory. */
    private static final int MOST_INVOCATIONS = 100_000;

    /** Is run by the {@link Director}. */
    public interface Script {
        void play(Harness harness) throws Exception;
    }

    /** Every script ends with a terminated pool whose tasks are accounted for. */
    public static Race onPool(String name, int usual, Script script) {
        return new Race(name, usual, Set.of(ONE_FATE, TERMINATES), Set.of(), false, script);
    }

    public static Race onExecutor(String name, int usual, Script script) {
        return new Race(name, usual, Set.of(ONE_FATE, NEVER_STRANDED), Set.of(Situation.RAN), false, script);
    }

    public static Race onQueue(String name, int usual, Script script) {
        return new Race(name, usual, Set.of(NEVER_STRANDED), Set.of(Situation.SLEPT), false, script);
    }

    public Race checking(Property... more) {
        return new Race(name, usual, union(checked, more), needed, foreign, script);
    }

    public Race needing(Situation... more) {
        return new Race(name, usual, checked, union(needed, more), foreign, script);
    }

    public Race onForeignPool() {
        return new Race(name, usual, checked, needed, true, script);
    }

    private static <T> Set<T> union(Set<T> some, T[] more) {
        return Stream.concat(some.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public List<String> promises() {
        return Property.labels(checked);
    }

    @Override
    public Check run(Effort effort, Path workDir) {
        Meter meter = new Meter(this, usual, effort, workDir);
        Director.cast(script);
        Set<Situation> missing = new TreeSet<>(needed);
        meter.verifyWith((scenario, results) -> {
            missing.removeAll(RaceLedger.current().situations());
            return RaceLedger.current().endedWell();
        });
        ModelCheckingOptions options = options();
        Agent.instrument(script.getClass());
        Agent.instrument(PoolSource.class);
        // Tasks are made inside the ledger, where Lincheck does not look.
        Agent.instrument(ScriptedTask.class);
        LincheckFailure failure = meter.run(options, Director.class, () -> isEnough(meter, missing));
        if (failure != null) {
            return judge(failure, meter);
        }
        Check check = meter.withoutFailure();
        if (!check.verdict().passed() || missing.isEmpty()) {
            return check;
        }
        return meter.draft()
                .inconclusive("there was no schedule in which "
                        + missing.stream().map(situation -> situation.sentence).collect(joining(", or ")));
    }

    private static boolean isEnough(Meter meter, Set<Situation> missing) {
        return meter.invocations() >= MOST_INVOCATIONS
                || (meter.hasMadeUsual() && meter.hasDeepened() && (missing.isEmpty() || meter.hasLostPatience()));
    }

    private static ModelCheckingOptions options() {
        ModelCheckingOptions options = SwitchPoints.modelChecking()
                .iterations(0)
                .invocationsPerIteration(Integer.MAX_VALUE)
                .addCustomScenario(Scenarios.parse(Director.class, "; play ;"));
        SwitchPoints.guarantees().forEach(options::addGuarantee);
        return options;
    }

    private Check judge(LincheckFailure failure, Meter meter) {
        RaceLedger ledger = RaceLedger.current();
        RaceLedger.Complaint hang = ledger.ifItHangs();
        if (failure instanceof TimeoutFailure) {
            return hang.promise() == null ? meter.stuck(hang.sentence(), failure) : meter.unjudged(failure);
        }
        RaceLedger.Complaint complaint = ledger.complaint();
        if (complaint == null) {
            if (!Meter.isHang(failure)) {
                return meter.unjudged(failure);
            }
            complaint = hang;
            if (foreign
                    && complaint.promise() != null
                    && (ledger.waitedWithTimeLimit() || failure instanceof ManagedLivelockFailure)) {
                String reason = complaint.sentence() + "; but the pool polls or waits with a time limit, and under"
                        + " Lincheck no time passes. Try poolproof stress --pool";
                return meter.draft().inconclusive(reason);
            }
        }
        Property broken = complaint.promise();
        return broken == null
                ? meter.draft().inconclusive(complaint.sentence())
                : meter.violated(broken, complaint.sentence(), ledger.story(), failure);
    }
}
