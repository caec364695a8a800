package org.poolproof.lincheck;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.meter.LincheckCheck;

/** The list of checks. Making it runs none of the checked code. */
public final class LincheckChecks {
    private LincheckChecks() {}

    /**
     * The checks for a pool: all of them for ours, and for another those that run on any pool. Stress comes last, since
     * it needs the instrumentation taken out, and since only a clock can tell it of a hang.
     */
    public static List<LincheckCheck> of(PoolSpec pool) {
        if (!pool.equals(PoolSpec.POOLPROOF)) {
            return List.copyOf(AnyPoolRaces.on(pool));
        }
        List<LincheckCheck> checks = new ArrayList<>(DocumentedRaces.all());
        checks.addAll(FailureRaces.all());
        checks.addAll(List.of(WordChecks.MODEL, WordChecks.MODEL_AT_CAPACITY));
        checks.addAll(LifecycleRaces.all());
        checks.addAll(AnyPoolRaces.on(pool));
        checks.addAll(OptionRaces.all());
        checks.addAll(ScheduledRaces.all());
        checks.addAll(QueueChecks.wakeUps(QueueChecks.SEGMENTED));
        checks.addAll(List.of(QueueChecks.UNBOUNDED_MODEL, QueueChecks.BOUNDED_MODEL));
        checks.addAll(List.of(WordChecks.STRESS, WordChecks.STRESS_AT_CAPACITY));
        checks.addAll(List.of(QueueChecks.UNBOUNDED_STRESS, QueueChecks.BOUNDED_STRESS));
        return List.copyOf(checks);
    }
}
