package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.JdkPoolProgram;
import org.poolproof.checker.explore.driver.OurPoolProgram;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Shutdown;
import org.poolproof.checker.explore.driver.Scenario.Sizes;
import org.poolproof.checks.run.PoolSpec;

/** The scenarios of our pool or of the JDK's, smallest first. */
record BuiltInMatrix(PoolSpec pool) implements Matrix {
    /** The largest estimate of a scenario that the pairs bring into the quick matrix. */
    private static final double QUICK_STATES = 2_500_000;

    /** The largest estimate of a scenario that runs before the checks that have none. */
    private static final double SMALL_STATES = 40_000;

    private static final Comparator<Scenario> SMALLEST_FIRST = Comparator.comparingDouble(Combinations::estimate);
    private static final Combinations COMBINATIONS = new Combinations();
    private static final List<Scenario> PAIRWISE = COMBINATIONS.pairwise();

    @Override
    public ScenarioCheck single(Scenario scenario) {
        return ScenarioCheck.plain(
                pool.equals(PoolSpec.JDK) ? JdkPoolProgram.class : OurPoolProgram.class,
                scenario,
                scenario.arguments());
    }

    @Override
    public List<ScenarioCheck> quick() {
        Set<Scenario> scenarios = new LinkedHashSet<>(races());
        PAIRWISE.stream().filter(BuiltInMatrix::isQuick).forEach(scenarios::add);
        boolean ours = pool.equals(PoolSpec.POOLPROOF);
        if (ours) {
            scenarios.addAll(options());
        }
        List<ScenarioCheck> checks = new ArrayList<>(checksOf(scenarios.stream().filter(BuiltInMatrix::isSmall)));
        if (ours) {
            checks.addAll(OwnPrograms.all());
            checks.addAll(OwnScenarios.quick());
        }
        checks.addAll(checksOf(scenarios.stream().filter(scenario -> !isSmall(scenario))));
        return checks;
    }

    /** What a budget buys: the rest of the pairs, and then every other combination. */
    @Override
    public List<ScenarioCheck> deeper() {
        Set<Scenario> rest = new LinkedHashSet<>(COMBINATIONS.all());
        if (pool.equals(PoolSpec.POOLPROOF)) {
            rest.addAll(largerOptions());
        }
        PAIRWISE.forEach(rest::remove);
        races().forEach(rest::remove);
        options().forEach(rest::remove);
        List<ScenarioCheck> checks = new ArrayList<>(checksOf(dearPairs()));
        if (pool.equals(PoolSpec.POOLPROOF)) {
            checks.addAll(OwnScenarios.deeper());
        }
        checks.addAll(checksOf(rest.stream()));
        return checks;
    }

    @Override
    public String describeQuick() {
        return "This was the quick matrix. To cover every pair of settings, --budget adds first: "
                + String.join(
                        "; ",
                        dearPairs().sorted(SMALLEST_FIRST).map(Scenario::name).toList()) + ".";
    }

    private static Stream<Scenario> dearPairs() {
        return PAIRWISE.stream().filter(scenario -> !isQuick(scenario) && !races().contains(scenario));
    }

    private static boolean isSmall(Scenario scenario) {
        return Combinations.estimate(scenario) <= SMALL_STATES;
    }

    private static boolean isQuick(Scenario scenario) {
        return Combinations.estimate(scenario) <= QUICK_STATES;
    }

    private List<ScenarioCheck> checksOf(Stream<Scenario> scenarios) {
        return scenarios.sorted(SMALLEST_FIRST).map(this::single).toList();
    }

    /** Races that need three or more settings at once, which pairs cannot promise. */
    private static List<Scenario> races() {
        return build(
                // A task queued behind a reserved slot, against each shutdown and against a failed start.
                Scenario.of(2, 1, 1, 1, Shutdown.GRACEFUL),
                Scenario.of(2, 1, 2, 1, Shutdown.NOW),
                Scenario.of(2, 1, 1, 1, Shutdown.NONE).threadFailures(2),
                Scenario.of(2, 0, 1, 2, Shutdown.NONE).threadFailures(2),
                // Two reservations against a shutdown, and the last two workers racing to TIDYING.
                Scenario.of(2, 2, 2, 1, Shutdown.GRACEFUL),
                // An offer against termination and against the last worker's time-out.
                Scenario.of(1, 0, 1, 1, Shutdown.BOTH),
                Scenario.of(1, 0, 1, 1, Shutdown.GRACEFUL).threadFailures(1),
                Scenario.of(1, 1, 1, 1, Shutdown.GRACEFUL).tasks(2),
                Scenario.of(1, 1, 1, 2, Shutdown.NOW).tasks(2).threadFailures(1),
                // A full heap: at a start, at a take-back, as workers leave, and in each shutdown.
                Scenario.of(2, 1, 1, 1, Shutdown.NONE).heapFailures(2),
                Scenario.of(2, 0, 2, 1, Shutdown.NONE).heapFailures(1),
                Scenario.of(1, 0, 1, 1, Shutdown.GRACEFUL).heapFailures(1),
                Scenario.of(1, 1, 1, 2, Shutdown.NOW).tasks(2).heapFailures(1),
                // Growth past the core size, and two time-outs above it.
                Scenario.of(3, 1, 2, 1, Shutdown.NONE),
                Scenario.of(2, 1, 2, 0, Shutdown.NONE).threadFailures(1),
                // A shrink that must send an idle worker away, and growth that must start one.
                Scenario.of(2, 2, 2, 1, Shutdown.NONE).resize(new Sizes(1, 1)),
                Scenario.of(2, 2, 2, 1, Shutdown.NONE).resize(new Sizes(0, 2)),
                Scenario.of(2, 1, 1, 2, Shutdown.NONE).resize(new Sizes(2, 2)));
    }

    private static List<Scenario> options() {
        return build(
                Scenario.of(2, 0, 2, Scenario.UNBOUNDED, Shutdown.NONE).growFirst(true),
                Scenario.of(2, 1, 2, 1, Shutdown.NONE).growFirst(true).threadFailures(1),
                Scenario.of(1, 0, 1, 1, Shutdown.GRACEFUL).growFirst(true),
                Scenario.of(1, 1, 2, 2, Shutdown.NOW).growFirst(true).tasks(2),
                Scenario.of(2, 1, 1, 0, Shutdown.NONE).blockingSubmit(true).coreTimeout(true),
                Scenario.of(3, 1, 1, 1, Shutdown.NONE).blockingSubmit(true),
                Scenario.of(1, 1, 1, 1, Shutdown.NONE)
                        .tasks(3)
                        .blockingSubmit(true)
                        .heapFailures(1),
                Scenario.of(1, 0, 2, 2, Shutdown.NONE).tasks(2).growFirst(true).heapFailures(1),
                Scenario.of(2, 1, 1, 0, Shutdown.NONE).blockingSubmit(true).resize(new Sizes(1, 2)),
                Scenario.of(1, 1, 1, 0, Shutdown.GRACEFUL).blockingSubmit(true).tasks(2),
                Scenario.of(1, 1, 1, 0, Shutdown.NOW).blockingSubmit(true).tasks(2));
    }

    private static List<Scenario> largerOptions() {
        List<Scenario.Builder> builders = new ArrayList<>();
        for (Shutdown shutdown : Shutdown.values()) {
            for (int submitters = 2; submitters <= 3; submitters++) {
                builders.add(Scenario.of(submitters, 1, 2, 1, shutdown).growFirst(true));
                builders.add(Scenario.of(submitters, 1, 1, 1, shutdown).blockingSubmit(true));
                builders.add(Scenario.of(submitters, 0, 2, 1, shutdown)
                        .growFirst(true)
                        .blockingSubmit(true));
            }
        }
        return build(builders.toArray(new Scenario.Builder[0]));
    }

    private static List<Scenario> build(Scenario.Builder... builders) {
        return Stream.of(builders).map(Scenario.Builder::build).toList();
    }
}
