package org.poolproof.checker.explore;

import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.AWAITERS;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.ENDLESS_TASKS;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.IN_TURN;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.NO_TIME_OUTS;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.OCCUPIED;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.PRESTARTED;
import static org.poolproof.checker.explore.driver.LongTasksProgram.Feature.THEN_SHUTDOWN;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.FACTORY_STARTS;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.FACTORY_STARTS_LATE;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.HANDLER_THROWS;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.NO_MORE_THREADS;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.PRESTART;
import static org.poolproof.checker.explore.driver.OtherCallsProgram.Feature.STATISTICS;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.BOTH;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.GRACEFUL;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NOW;
import static org.poolproof.checker.explore.driver.Scenario.UNBOUNDED;
import static org.poolproof.checker.explore.driver.SegmentedPoolProgram.Feature.SPINS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.LongTasksProgram;
import org.poolproof.checker.explore.driver.OtherCallsProgram;
import org.poolproof.checker.explore.driver.PoolProgram;
import org.poolproof.checker.explore.driver.QueueProgram;
import org.poolproof.checker.explore.driver.QueueProgram.Call;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Sizes;
import org.poolproof.checker.explore.driver.ScheduledProgram;
import org.poolproof.checker.explore.driver.ScheduledProgram.Feature;
import org.poolproof.checker.explore.driver.SegmentedPoolProgram;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checks.result.Invariant;
import org.poolproof.explorer.vm.Subject;

/** The scenarios of our pools and our queue that no option describes. Each name is made from the scenario itself. */
final class OwnScenarios {
    private OwnScenarios() {}

    static List<ScenarioCheck> quick() {
        return List.of(
                // The ways into the protocol that no option takes.
                call("a factory that starts its thread", pool(1, 1, 1, 1, 1), FACTORY_STARTS),
                call("a thread that runs after its start threw", pool(1, 1, 1, 1, 1), FACTORY_STARTS_LATE),
                call(
                        "a throwing uncaught-exception handler",
                        pool(1, 1, 1, 1, 1).threadFailures(1),
                        HANDLER_THROWS),
                call(
                        "a worker that stays, and never another thread",
                        pool(1, 2, 1, 2, 1).growFirst(true),
                        OtherCallsProgram.Feature.PRESTARTED,
                        NO_MORE_THREADS),
                racingOnPurpose(
                        call("statistics against shutdown", pool(1, 1, 1, 1, 1).shutdown(GRACEFUL), STATISTICS)),
                call("prestart against shutdown", pool(1, 1, 1, 1, 1).shutdown(GRACEFUL), PRESTART),
                call(
                        "remove against shutdown",
                        pool(1, 1, 0, 1, 1).shutdown(GRACEFUL),
                        OtherCallsProgram.Feature.REMOVE),
                // One takes the last task, and must wake the other.
                call(
                        "two idle workers against shutdown",
                        pool(1, 1, 2, 2, 1).shutdown(GRACEFUL),
                        OtherCallsProgram.Feature.PRESTARTED),

                // Growth to the core size and no further, and past it when the queue is full.
                longTasks(pool(3, 1, 2, 3, UNBOUNDED)),
                longTasks(pool(1, 3, 1, 2, 1), PRESTARTED),
                longTasks(pool(1, 2, 0, 2, UNBOUNDED)),
                // Growing first, against a worker that takes a task or times out.
                longTasks(pool(1, 2, 1, 2, UNBOUNDED).growFirst(true), PRESTARTED, NO_TIME_OUTS),
                longTasks(pool(2, 1, 0, 2, UNBOUNDED).growFirst(true)),
                longTasks(pool(1, 2, 0, 2, UNBOUNDED).growFirst(true)),
                // New sizes for a backlog.
                longTasks(pool(1, 3, 1, 3, UNBOUNDED).resize(new Sizes(3, 3)), IN_TURN),
                longTasks(pool(1, 2, 0, 1, UNBOUNDED).resize(new Sizes(0, 2)).growFirst(true), IN_TURN),
                longTasks(pool(1, 2, 1, 1, 1).resize(new Sizes(1, 2)), IN_TURN),
                // Two waits for termination, each of which must end when its time is up.
                longTasks(pool(1, 1, 1, 1, 1), AWAITERS, AWAITERS),
                longTasks(pool(1, 1, 1, 1, 1), IN_TURN, THEN_SHUTDOWN, AWAITERS, AWAITERS),
                // A blocked submitter, against room, a larger maximum and a shutdown.
                longTasks(pool(1, 3, 1, 1, 1).blockingSubmit(true)),
                longTasks(pool(1, 2, 1, 1, 0).blockingSubmit(true).resize(new Sizes(1, 2))),
                longTasks(pool(1, 2, 1, 1, 0).blockingSubmit(true).shutdown(NOW)),
                longTasks(pool(2, 1, 1, 1, 0).blockingSubmit(true).shutdown(NOW), OCCUPIED, ENDLESS_TASKS),

                // Waiting for an element: across a segment's end, a time-out, an interrupt, a removal.
                queue(2, 1, 0, 0, Call.OFFER, Call.TIMED_POLL, Call.TAKE),
                queue(2, 2, 1, 0, Call.OFFER, Call.TIMED_POLL, Call.TAKE),
                // After three spins in vain, a wait goes without one.
                queue(2, 2, 2, 0, Call.OFFER, Call.TAKE),
                queue(2, 2, 0, 0, Call.OFFER, Call.TAKE, Call.TAKE, Call.INTERRUPT),
                queue(2, 2, 0, 0, Call.OFFER, Call.OFFER, Call.TAKE, Call.REMOVE),
                queue(2, 2, 0, 0, Call.OFFER, Call.OFFER, Call.TAKE, Call.TAKE),
                queue(2, 2, 0, 0, Call.OFFER, Call.TAKE, Call.TAKE, Call.TIMED_POLL),
                queue(2, 2, 0, 0, Call.OFFER, Call.OFFER, Call.TAKE, Call.TIMED_POLL),
                // Waiting for room, likewise.
                queue(2, 4, 0, 2, Call.POLL, Call.POLL, Call.PUT, Call.TIMED_OFFER),
                queue(1, 1, 0, 1, Call.PUT, Call.REMOVE),
                queue(1, 2, 1, 1, Call.PUT, Call.TAKE, Call.TAKE),
                queue(1, 2, 0, 1, Call.PUT, Call.TIMED_OFFER, Call.POLL),
                queue(1, 2, 0, 1, Call.PUT, Call.PUT, Call.POLL, Call.INTERRUPT),
                queue(3, 1, 0, 2, Call.OFFER, Call.POLL, Call.REMOVE),
                // Counting past a hole, and a drain that is refused or not.
                queue(3, 1, 0, 3, Call.OFFER, Call.POLL, Call.REMOVE, Call.REMOVES_SECOND),
                queue(2, 2, 0, 2, Call.DRAIN, Call.POLL, Call.REMOVE),
                queue(1, 1, 0, 1, Call.DRAIN, Call.PUT, Call.TAKE),
                segmented(pool(2, 1, 1, 1, 1), SPINS),
                segmented(pool(1, 1, 0, 1, 1).shutdown(GRACEFUL)),
                segmented(pool(1, 1, 0, 1, 1).shutdown(NOW), SPINS),
                segmented(pool(1, 2, 0, 1, 2), SPINS),
                segmented(pool(1, 2, 0, 2, 1)),
                segmented(pool(1, 2, 1, 1, 2).heapFailures(1)),
                segmented(pool(1, 1, 0, 1, 1).heapFailures(1).shutdown(NOW)),

                // Waking the right worker.
                scheduled(timers(1, NONE), Feature.FAR, Feature.IMMEDIATE),
                scheduled(timers(2, NONE), Feature.IMMEDIATE, Feature.IMMEDIATE, Feature.MEET),
                scheduled(timers(2, NONE), Feature.IMMEDIATE, Feature.IMMEDIATE, Feature.MEET, Feature.PRESTARTED),
                scheduled(timers(0, NONE), Feature.SOON, Feature.IMMEDIATE),
                scheduled(timers(2, NONE), Feature.PERIODIC),
                // Scheduling against each shutdown.
                scheduled(timers(0, NOW), Feature.SOON),
                scheduled(timers(1, GRACEFUL), Feature.SOON, Feature.DROP_DELAYED),
                scheduled(timers(1, GRACEFUL), Feature.FAR, Feature.DROP_DELAYED),
                // Cancelling.
                scheduled(timers(0, NONE), Feature.FAR, Feature.CANCEL, Feature.REMOVE_ON_CANCEL),
                scheduled(timers(1, NONE), Feature.FAR_PERIODIC, Feature.CANCEL, Feature.REMOVE_ON_CANCEL),
                scheduled(timers(1, NOW), Feature.FAR, Feature.CANCEL),
                scheduled(timers(1, GRACEFUL), Feature.FAR, Feature.CANCEL),
                scheduled(
                        timers(1, NONE),
                        Feature.FAR,
                        Feature.SOON,
                        Feature.CANCEL,
                        Feature.CANCELS_ONLY_FAR,
                        Feature.REMOVE_ON_CANCEL),
                // A full heap.
                scheduled(timers(0, NONE).heapFailures(2), Feature.SOON),
                scheduled(timers(1, NONE).heapFailures(1), Feature.PERIODIC),
                scheduled(timers(1, NOW).heapFailures(1), Feature.SOON),
                scheduled(timers(1, GRACEFUL).heapFailures(1), Feature.FAR, Feature.DROP_DELAYED),
                // A periodic task's return to the queue, against each shutdown and a change of policy.
                scheduled(timers(1, NOW), Feature.PERIODIC),
                scheduled(timers(1, GRACEFUL), Feature.FAR_PERIODIC),
                scheduled(timers(1, GRACEFUL), Feature.PERIODIC, Feature.KEEP_PERIODIC),
                scheduled(
                        timers(1, NONE),
                        Feature.FAR_PERIODIC,
                        Feature.KEEP_PERIODIC,
                        Feature.SHUTDOWN_THEN_CHANGE_POLICY));
    }

    static List<ScenarioCheck> deeper() {
        return List.of(
                longTasks(pool(2, 1, 1, 2, UNBOUNDED).growFirst(true), PRESTARTED),
                longTasks(pool(1, 3, 0, 2, UNBOUNDED).growFirst(true)),
                longTasks(pool(3, 1, 1, 1, 1).blockingSubmit(true)),
                longTasks(pool(3, 1, 1, 2, 0).blockingSubmit(true)),
                queue(2, 2, 1, 0, Call.OFFER, Call.OFFER, Call.TAKE, Call.TAKE),
                queue(2, 1, 0, 0, Call.OFFER, Call.OFFER, Call.TAKE, Call.TAKE),
                queue(2, 2, 0, 2, Call.PUT, Call.PUT, Call.POLL, Call.POLL),
                segmented(pool(1, 2, 1, 1, 2).shutdown(NOW), SPINS),
                segmented(pool(1, 2, 1, 1, 2).shutdown(GRACEFUL)),
                segmented(pool(1, 3, 2, 2, 2).coreTimeout(true)),
                scheduled(timers(1, NONE), Feature.FAR, Feature.SHUTDOWN_THEN_CHANGE_POLICY),
                scheduled(timers(1, GRACEFUL), Feature.FAR_PERIODIC, Feature.CANCEL, Feature.KEEP_PERIODIC),
                scheduled(timers(1, NOW), Feature.FAR_PERIODIC, Feature.CANCEL),
                scheduled(timers(0, GRACEFUL).threadFailures(2), Feature.SOON),
                scheduled(timers(2, GRACEFUL), Feature.PERIODIC, Feature.KEEP_PERIODIC),
                scheduled(timers(1, GRACEFUL), Feature.FAR, Feature.CHANGE_POLICY),
                scheduled(timers(1, GRACEFUL), Feature.FAR_PERIODIC, Feature.KEEP_PERIODIC, Feature.CHANGE_POLICY),
                scheduled(timers(1, BOTH), Feature.PERIODIC));
    }

    private static Scenario.Builder pool(int submitters, int tasks, int core, int max, int queue) {
        return Scenario.of(submitters, core, max, queue, NONE).tasks(tasks);
    }

    /** The maximum is the most workers that a scheduled pool may ever have. */
    private static Scenario.Builder timers(int core, Scenario.Shutdown shutdown) {
        return Scenario.of(1, core, Math.max(core, 1), UNBOUNDED, shutdown);
    }

    private static ScenarioCheck call(String name, Scenario.Builder pool, OtherCallsProgram.Feature... features) {
        return ScenarioCheck.named(name, OtherCallsProgram.class, pool.build(), Variant.of(false, features));
    }

    private static ScenarioCheck longTasks(Scenario.Builder pool, LongTasksProgram.Feature... features) {
        ScenarioCheck check = onPool("long tasks", LongTasksProgram.class, pool.build(), features);
        check.notes.add("A task need never end.");
        check.asDocumented = true;
        return check;
    }

    private static ScenarioCheck segmented(Scenario.Builder pool, SegmentedPoolProgram.Feature... features) {
        ScenarioCheck check = onPool("pool on the default queue", SegmentedPoolProgram.class, pool.build(), features);
        check.notes.add("The queue has segments of one slot, and a spin is one look at most.");
        return racingOnPurpose(check);
    }

    /** The queue's hints and the completed count race. Only {@link OwnPrograms} are small enough to search what that allows. */
    private static ScenarioCheck racingOnPurpose(ScenarioCheck check) {
        check.memory = Subject.Memory.SC;
        return check;
    }

    private static ScenarioCheck scheduled(Scenario.Builder pool, Feature... features) {
        Scenario scenario = pool.build();
        ScenarioCheck check = onPool("scheduled pool", ScheduledProgram.class, scenario, features);
        check.notes.add("The clock moves only when a timed wait expires.");
        // The one documented promise here is that a running pool rejects nothing, and a failure lifts it.
        check.asDocumented = scenario.threadFailures() + scenario.heapFailures() == 0;
        return check;
    }

    private static ScenarioCheck queue(int capacity, int segment, int spins, int filled, Call... calls) {
        Name name = new Name()
                .size("capacity", capacity)
                .size("segment", segment)
                .count("spins", spins)
                .count("filled", filled)
                .all(List.of(calls));
        ScenarioCheck check = new ScenarioCheck(
                name.of("default queue"),
                List.of(),
                QueueProgram.class,
                new QueueProgram.Use(capacity, segment, spins, filled, List.of(calls)));
        check.invariants.retainAll(Set.of(Invariant.ONE_FATE, Invariant.NEVER_STRANDED));
        check.notes.add("Not checked: the order of the elements, which is Lincheck's to check.");
        return racingOnPurpose(check);
    }

    private static ScenarioCheck onPool(
            String kind, Class<? extends PoolProgram> program, Scenario s, Enum<?>[] features) {
        Variant variant = Variant.of(false, features);
        Name name = new Name();
        if (program == ScheduledProgram.class) {
            name.size("core", s.core()).size("max", s.max());
        } else {
            name.count(variant.has(IN_TURN) ? "inTurn" : "submitters", s.submitters())
                    .count("tasks", s.tasks());
            name.size("core", s.core()).size("max", s.max()).size("queue", s.queue());
        }
        if (s.resize() != null) {
            name.size("newCore", s.resize().core()).size("newMax", s.resize().max());
        }
        name.flag("growFirst", s.growFirst()).flag("blockingSubmit", s.blockingSubmit());
        name.all(Stream.of(features).filter(feature -> feature != IN_TURN).toList());
        name.flag("coreTimeout", s.coreTimeout());
        name.count("threadFailures", s.threadFailures()).count("heapFailures", s.heapFailures());
        name.flag("shutdown", s.shutdown().graceful())
                .flag("shutdownNow", s.shutdown().now());
        return ScenarioCheck.named(name.of(kind), program, s, variant);
    }

    /** Words such as {@code core=1 take=2 interrupt}. They are only ever written. */
    private static final class Name {
        private final List<String> words = new ArrayList<>();

        Name size(String word, int size) {
            words.add(word + "=" + (size == UNBOUNDED ? "unbounded" : size));
            return this;
        }

        Name flag(String word, boolean on) {
            words.addAll(on ? List.of(word) : List.of());
            return this;
        }

        Name count(String word, int count) {
            return count > 1 ? size(word, count) : flag(word, count == 1);
        }

        Name all(List<? extends Enum<?>> constants) {
            for (Enum<?> constant : new LinkedHashSet<>(constants)) {
                Matcher joints = Pattern.compile("_(.)").matcher(constant.name().toLowerCase(Locale.ROOT));
                count(
                        joints.replaceAll(joint -> joint.group(1).toUpperCase(Locale.ROOT)),
                        Collections.frequency(constants, constant));
            }
            return this;
        }

        String of(String kind) {
            return kind + " (" + String.join(" ", words) + ")";
        }
    }
}
