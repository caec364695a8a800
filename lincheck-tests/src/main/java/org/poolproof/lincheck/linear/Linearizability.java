package org.poolproof.lincheck.linear;

import static org.poolproof.checks.result.GeneralProperty.LINEARIZABLE;
import static org.poolproof.checks.result.GeneralProperty.OBSTRUCTION_FREE;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jetbrains.kotlinx.lincheck.strategy.IncorrectResultsFailure;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ObstructionFreedomViolationFailure;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Property;
import org.poolproof.lincheck.harness.SwitchPoints;
import org.poolproof.lincheck.meter.Agent;
import org.poolproof.lincheck.meter.Effort;
import org.poolproof.lincheck.meter.LincheckCheck;
import org.poolproof.lincheck.meter.Meter;
import org.poolproof.lincheck.meter.Scenarios;

/**
 * A check of a concurrent object against a sequential specification: first on scenarios that aim at known races, then
 * on random ones with three threads.
 *
 * @param usual the invocations that it makes by default, which must be enough for every aimed scenario
 * @param aimed scenarios in the form that {@link Scenarios} reads
 */
public record Linearizability(
        String name,
        Mode mode,
        int usual,
        Class<?> operations,
        Class<?> specification,
        List<String> aimed,
        Set<Property> checked)
        implements LincheckCheck {
    /** Lincheck adds the number of aimed scenarios to this. */
    private static final int UNLIMITED = Integer.MAX_VALUE / 2;

    private static final int DEEP_SCHEDULES = 2_000;

    /** A stress run takes microseconds, and only a clock can tell that it hangs. */
    private static final long STRESS_INVOCATION_MILLIS = 15_000;

    public enum Mode {
        /** Lincheck chooses the schedule, and also checks that no operation waits for another thread. */
        MODEL_CHECKING(40),
        /** The threads run freely, on the real memory model. */
        STRESS(200);

        /** The invocations for each scenario of a quick run. */
        final int schedules;

        Mode(int schedules) {
            this.schedules = schedules;
        }
    }

    /** The same scenarios and specification, with threads that run freely. */
    public Linearizability underStress(String otherName, int otherUsual) {
        return new Linearizability(otherName, Mode.STRESS, otherUsual, operations, specification, aimed, checked);
    }

    @Override
    public List<String> promises() {
        Set<Property> all = new HashSet<>(Set.of(LINEARIZABLE));
        all.addAll(checked);
        if (mode == Mode.MODEL_CHECKING) {
            all.add(OBSTRUCTION_FREE);
        }
        return Property.labels(all);
    }

    @Override
    public Check run(Effort effort, Path workDir) {
        Meter meter = new Meter(this, usual, effort, workDir);
        return mode == Mode.STRESS ? run(meter, Linearizability::stress) : run(meter, Linearizability::modelChecking);
    }

    private <O extends Options<O, ?>> Check run(Meter meter, Supplier<O> options) {
        LincheckFailure failure = meter.run(shape(options.get(), mode.schedules, 2), operations, meter::hasMadeUsual);
        if (failure == null && meter.hasMadeUsual() && !meter.hasDeepened()) {
            failure = meter.run(shape(options.get(), DEEP_SCHEDULES, 3), operations, meter::hasDeepened);
        }
        return failure == null ? meter.withoutFailure() : judge(failure, meter);
    }

    private <O extends Options<O, ?>> O shape(O options, int schedules, int callsPerThread) {
        options.iterations(UNLIMITED);
        options.invocationsPerIteration(schedules);
        options.threads(3);
        options.actorsPerThread(callsPerThread);
        // Random calls before the race would often shut the word down, and hide every race.
        options.actorsBefore(0);
        options.actorsAfter(2);
        options.sequentialSpecification(specification);
        aimed.forEach(scenario -> options.addCustomScenario(Scenarios.parse(operations, scenario)));
        return options;
    }

    private static StressOptions stress() {
        Agent.prepareStress();
        return new StressOptions().invocationTimeout$lincheck(STRESS_INVOCATION_MILLIS);
    }

    private static ModelCheckingOptions modelChecking() {
        return SwitchPoints.modelChecking().checkObstructionFreedom(true);
    }

    private static Check judge(LincheckFailure failure, Meter meter) {
        if (failure instanceof IncorrectResultsFailure) {
            return meter.violated(LINEARIZABLE, "no order of the calls explains their results", List.of(), failure);
        }
        if (failure instanceof ObstructionFreedomViolationFailure || Meter.isHang(failure)) {
            String sentence = "a call does not end while the other threads stand still";
            return meter.violated(OBSTRUCTION_FREE, sentence, List.of(), failure);
        }
        return meter.unjudged(failure);
    }
}
