package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.explore.Scenario.Shutdown;
import org.poolproof.checker.explore.Scenario.Sizes;
import org.poolproof.checker.explore.driver.OtherCallsProgram;
import org.poolproof.checks.run.PoolSpec;

/** The scenarios that {@code explore} runs when it is given none, smallest first. */
final class Matrix {
    /** The largest estimate of a scenario that the pairs bring into the quick matrix. */
    private static final double QUICK_STATES = 2_500_000;

    /** The largest estimate of a scenario that runs before the jobs that have none. */
    private static final double SMALL_STATES = 40_000;

    private static final Comparator<Scenario> SMALLEST_FIRST = Comparator.comparingDouble(Combinations::estimate);
    private static final Combinations COMBINATIONS = new Combinations();
    private static final List<Scenario> PAIRWISE = COMBINATIONS.pairwise();

    private Matrix() {}

    static List<Job> quick(PoolSpec pool) {
        Set<Scenario> scenarios = new LinkedHashSet<>(races());
        PAIRWISE.stream().filter(Matrix::isQuick).forEach(scenarios::add);
        boolean ours = pool.equals(PoolSpec.POOLPROOF);
        if (ours) {
            scenarios.addAll(options());
        }
        List<Job> jobs = new ArrayList<>(jobsOf(scenarios.stream().filter(Matrix::isSmall), pool));
        if (ours) {
            jobs.addAll(otherCalls());
            jobs.addAll(LongTasksJobs.quick());
            jobs.addAll(QueueJobs.quick());
            jobs.addAll(ScheduledJobs.quick());
        }
        jobs.addAll(jobsOf(scenarios.stream().filter(scenario -> !isSmall(scenario)), pool));
        return jobs;
    }

    /** What a budget buys: the rest of the pairs, and then every other combination. */
    static List<Job> deeper(PoolSpec pool) {
        Set<Scenario> rest = new LinkedHashSet<>(COMBINATIONS.all());
        if (pool.equals(PoolSpec.POOLPROOF)) {
            rest.addAll(largerOptions());
        }
        PAIRWISE.forEach(rest::remove);
        races().forEach(rest::remove);
        options().forEach(rest::remove);
        List<Job> jobs = new ArrayList<>(jobsOf(dearPairs(), pool));
        if (pool.equals(PoolSpec.POOLPROOF)) {
            jobs.addAll(LongTasksJobs.deeper());
            jobs.addAll(QueueJobs.deeper());
            jobs.addAll(ScheduledJobs.deeper());
        }
        jobs.addAll(jobsOf(rest.stream(), pool));
        return jobs;
    }

    /** Says what the quick matrix leaves out. */
    static String describeQuick() {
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

    private static List<Job> jobsOf(Stream<Scenario> scenarios, PoolSpec pool) {
        return scenarios
                .sorted(SMALLEST_FIRST)
                .map(scenario -> Job.of(scenario, pool))
                .toList();
    }

    /** Races that need three or more settings at once, which pairs cannot promise. */
    private static List<Scenario> races() {
        return build(
                // A task queued behind a reserved slot, against each shutdown and against a failed start.
                pool(2, 1, 1, 1, Shutdown.GRACEFUL),
                pool(2, 1, 2, 1, Shutdown.NOW),
                pool(2, 1, 1, 1, Shutdown.NONE).threadFailures(2),
                pool(2, 0, 1, 2, Shutdown.NONE).threadFailures(2),
                // Two reservations against a shutdown, and the last two workers racing to TIDYING.
                pool(2, 2, 2, 1, Shutdown.GRACEFUL),
                // An offer against termination and against the last worker's time-out.
                pool(1, 0, 1, 1, Shutdown.BOTH),
                pool(1, 0, 1, 1, Shutdown.GRACEFUL).threadFailures(1),
                pool(1, 1, 1, 1, Shutdown.GRACEFUL).tasks(2),
                pool(1, 1, 1, 2, Shutdown.NOW).tasks(2).threadFailures(1),
                // A full heap: at a start, at a take-back, as workers leave, and in each shutdown.
                pool(2, 1, 1, 1, Shutdown.NONE).heapFailures(2),
                pool(2, 0, 2, 1, Shutdown.NONE).heapFailures(1),
                pool(1, 0, 1, 1, Shutdown.GRACEFUL).heapFailures(1),
                pool(1, 1, 1, 2, Shutdown.NOW).tasks(2).heapFailures(1),
                // Growth past the core size, and two time-outs above it.
                pool(3, 1, 2, 1, Shutdown.NONE),
                pool(2, 1, 2, 0, Shutdown.NONE).threadFailures(1),
                // A shrink that must send an idle worker away, and growth that must start one.
                pool(2, 2, 2, 1, Shutdown.NONE).resize(new Sizes(1, 1)),
                pool(2, 2, 2, 1, Shutdown.NONE).resize(new Sizes(0, 2)),
                pool(2, 1, 1, 2, Shutdown.NONE).resize(new Sizes(2, 2)));
    }

    private static List<Scenario> options() {
        return build(
                pool(2, 0, 2, Scenario.UNBOUNDED, Shutdown.NONE).growFirst(true),
                pool(2, 1, 2, 1, Shutdown.NONE).growFirst(true).threadFailures(1),
                pool(1, 0, 1, 1, Shutdown.GRACEFUL).growFirst(true),
                pool(1, 1, 2, 2, Shutdown.NOW).growFirst(true).tasks(2),
                pool(2, 1, 1, 0, Shutdown.NONE).blockingSubmit(true).coreTimeout(true),
                pool(3, 1, 1, 1, Shutdown.NONE).blockingSubmit(true),
                pool(1, 1, 1, 1, Shutdown.NONE).tasks(3).blockingSubmit(true).heapFailures(1),
                pool(1, 0, 2, 2, Shutdown.NONE).tasks(2).growFirst(true).heapFailures(1),
                pool(2, 1, 1, 0, Shutdown.NONE).blockingSubmit(true).resize(new Sizes(1, 2)),
                pool(1, 1, 1, 0, Shutdown.GRACEFUL).blockingSubmit(true).tasks(2),
                pool(1, 1, 1, 0, Shutdown.NOW).blockingSubmit(true).tasks(2));
    }

    private static List<Scenario> largerOptions() {
        List<Scenario.Builder> builders = new ArrayList<>();
        for (Shutdown shutdown : Shutdown.values()) {
            for (int submitters = 2; submitters <= 3; submitters++) {
                builders.add(pool(submitters, 1, 2, 1, shutdown).growFirst(true));
                builders.add(pool(submitters, 1, 1, 1, shutdown).blockingSubmit(true));
                builders.add(pool(submitters, 0, 2, 1, shutdown).growFirst(true).blockingSubmit(true));
            }
        }
        return build(builders.toArray(new Scenario.Builder[0]));
    }

    /** The ways into the protocol that no scenario option takes. */
    private static List<Job> otherCalls() {
        Scenario.Builder open = pool(1, 1, 1, 1, Shutdown.NONE);
        Scenario.Builder closing = pool(1, 1, 1, 1, Shutdown.GRACEFUL);
        return List.of(
                call("a factory that starts its thread", open, Map.of("factoryStarts", 1)),
                call("a thread that runs after its start threw", open, Map.of("factoryStartsLate", 1)),
                call("a throwing uncaught-exception handler", open.threadFailures(1), Map.of("handlerThrows", 1)),
                call(
                        "a worker that stays, and never another thread",
                        pool(1, 1, 2, 1, Shutdown.NONE).tasks(2).growFirst(true),
                        Map.of("prestarted", 1, "noMoreThreads", 1)),
                call("statistics against shutdown", closing, Map.of("statistics", 1, "waiters", 0)),
                call("prestart against shutdown", closing, Map.of("prestart", 1, "waiters", 0)),
                call("remove against shutdown", closing.core(0), Map.of("remove", 1, "submitters", 0)),
                // One takes the last task, and must wake the other.
                call(
                        "two idle workers against shutdown",
                        closing.core(2).max(2),
                        Map.of("prestarted", 1, "waiters", 0)));
    }

    private static Job call(String title, Scenario.Builder scenario, Map<String, Integer> settings) {
        return Job.of(scenario.build(), PoolSpec.POOLPROOF).variant(title, OtherCallsProgram.class, settings);
    }

    private static Scenario.Builder pool(int submitters, int core, int max, int queue, Shutdown shutdown) {
        return Scenario.builder()
                .submitters(submitters)
                .core(core)
                .max(max)
                .queue(queue)
                .shutdown(shutdown);
    }

    private static List<Scenario> build(Scenario.Builder... builders) {
        return Stream.of(builders).map(Scenario.Builder::build).toList();
    }
}
