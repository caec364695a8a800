package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Shutdown;
import org.poolproof.checker.explore.driver.Survey;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checker.explore.driver.UserPoolProgram;
import org.poolproof.checker.explore.driver.UserPoolProgram.Feature;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.explorer.code.Classes;

/** The scenarios of a user's pool, fitted to what a {@link Survey} finds. */
final class UserMatrix implements Matrix {
    /** A pool that holds more tasks than this is not filled by the quick matrix. */
    private static final int QUICK_TASKS = 4;

    private static final int DEEP_TASKS = 8;

    private static final String ALWAYS =
            "Not checked for a user's pool: calls other than execute, shutdown, shutdownNow and awaitTermination. A task that a rejection handler drops counts as rejected.";
    private static final Set<Invariant> OF_SIZES = Set.of(Invariant.WITHIN_BOUND, Invariant.KEEPS_CORE);
    private static final Set<Invariant> OF_THE_WORD =
            Set.of(Invariant.FORWARD_ONLY, Invariant.COUNT_EXACT, Invariant.WITHIN_BOUND, Invariant.KEEPS_CORE);

    private final ExploreOptions options;

    private final PoolSpec pool;
    private final Classes classes;
    private final Map<UserPool, Optional<Survey>> surveys = new HashMap<>();
    private final List<String> refused = new ArrayList<>();

    UserMatrix(ExploreOptions options, Classes classes) {
        this.options = options;
        pool = options.pool();
        this.classes = classes;
    }

    @Override
    public ScenarioCheck single(Scenario scenario) {
        List<String> arguments = new ArrayList<>(scenario.arguments());
        if (!pool.takesSizes()) {
            arguments
                    .subList(arguments.indexOf("--core"), arguments.indexOf("--shutdown"))
                    .clear();
        }
        return fitted(ScenarioCheck.plain(UserPoolProgram.class, scenario, arguments), scenario);
    }

    @Override
    public List<ScenarioCheck> quick() {
        List<Scenario> scenarios = new ArrayList<>();
        for (Scenario.Builder one : sizes(new int[][] {{1, 1, 1}})) {
            scenarios.add(load(one, 1, 1, Shutdown.BOTH));
            scenarios.add(load(one, 1, tasksToFill(one, QUICK_TASKS), Shutdown.NONE));
            for (Shutdown shutdown : List.of(Shutdown.GRACEFUL, Shutdown.NOW)) {
                scenarios.add(load(one, 1, tasksToFill(one, QUICK_TASKS - 1), shutdown));
                scenarios.add(load(one, 2, 1, shutdown));
            }
            scenarios.add(load(one, 2, 1, Shutdown.NONE));
        }
        if (pool.takesSizes()) {
            for (Scenario.Builder elastic : sizes(new int[][] {{0, 1, 1}, {0, 1, 0}, {1, 2, 1}})) {
                scenarios.add(load(elastic, 1, 1, Shutdown.GRACEFUL));
                scenarios.add(load(elastic, 1, tasksToFill(elastic, QUICK_TASKS), Shutdown.NONE));
                scenarios.add(load(elastic, 2, 1, Shutdown.NONE));
            }
        }
        // With no sizes accepted, one scenario stays to report it.
        List<ScenarioCheck> checks = new ArrayList<>(checksOf(
                scenarios.isEmpty()
                        ? Stream.of(load(Scenario.builder(), 2, 1, Shutdown.GRACEFUL))
                        : scenarios.stream()));
        checks.addAll(harder());
        return checks;
    }

    /** The scenarios that no options describe. */
    private List<ScenarioCheck> harder() {
        List<ScenarioCheck> checks = new ArrayList<>();
        for (Scenario.Builder one : sizes(new int[][] {{1, 1, 1}})) {
            checks.add(variant("a task that submits another", load(one, 1, 1, Shutdown.NONE), Feature.NESTS));
            if (pool.isService()) {
                Scenario closing = load(one, 1, 1, Shutdown.GRACEFUL);
                checks.add(variant("a task that submits another, against shutdown", closing, Feature.NESTS));
                checks.add(variant("two threads that await termination", closing, Feature.ONLOOKER));
                checks.add(variant(
                        "a thread that awaits termination, with no shutdown",
                        load(one, 1, 1, Shutdown.NONE),
                        Feature.ONLOOKER));
                checks.add(
                        variant("a long task against shutdownNow", load(one, 1, 1, Shutdown.NOW), Feature.LONG_TASKS));
            }
        }
        for (Scenario.Builder two : sizes(new int[][] {{2, 2, 2}})) {
            checks.add(variant("long tasks", load(two, 1, 2, Shutdown.NONE), Feature.LONG_TASKS));
        }
        return checks;
    }

    private ScenarioCheck variant(String name, Scenario scenario, Feature feature) {
        Variant variant = Variant.of(feature == Feature.ONLOOKER, feature);
        return fitted(ScenarioCheck.named(name, UserPoolProgram.class, scenario, variant), scenario);
    }

    private Scenario load(Scenario.Builder sized, int submitters, int tasks, Shutdown shutdown) {
        return sized.submitters(submitters)
                .tasks(tasks)
                .shutdown(pool.isService() ? shutdown : Shutdown.NONE)
                .build();
    }

    @Override
    public List<ScenarioCheck> deeper() {
        List<Scenario> scenarios = new ArrayList<>();
        int[][] sizes = {{1, 1, 1}, {0, 1, 1}, {1, 2, 1}, {0, 1, 0}, {1, 1, Scenario.UNBOUNDED}, {0, 2, 0}, {2, 2, 2}};
        for (int[] load : new int[][] {{1, 1, 1}, {1, 0, 0}, {2, 1, 1}, {2, 2, 0}, {3, 1, 0}, {2, 2, 1}, {3, 2, 0}}) {
            for (Scenario.Builder sized : sizes(sizes)) {
                int tasks = load[1] > 0 ? load[1] : tasksToFill(sized, DEEP_TASKS);
                sized.threadFailures(load[2]);
                for (Shutdown shutdown : Shutdown.values()) {
                    scenarios.add(load(sized, load[0], tasks, shutdown));
                }
            }
        }
        List<ScenarioCheck> checks = new ArrayList<>(checksOf(scenarios.stream()));
        List<String> quick = quick().stream().map(planned -> planned.name).toList();
        checks.removeIf(planned -> quick.contains(planned.name));
        return checks;
    }

    @Override
    public String describeQuick() {
        String text =
                "This was the quick matrix for " + pool.label() + ": up to two submitters, and no thread failures."
                        + " --budget goes on to failures and larger scenarios.";
        return refused.isEmpty()
                ? text
                : text + " Left out, since the method throws IllegalArgumentException for them: "
                        + String.join("; ", refused) + ".";
    }

    /** What to try next, to follow {@code reason}; empty if the pool is not a user's, or the reason says it all. */
    static String adviceOn(String reason, PoolSpec pool) {
        if (pool.factory() == null || reason.startsWith("it cannot follow --")) {
            return "";
        }
        if (!reason.startsWith("it cannot follow")) {
            return pool.takesSizes()
                    ? ". Try fewer threads or tasks"
                    : ". Let the method take (int core, int max, int queue), so that a smaller pool can be checked";
        }
        if (reason.contains("not on the class path")) {
            return ". Add its jar to --class-path";
        }
        if (reason.contains("the set-up, which throws")) {
            return ". See that " + pool.label() + " returns a pool for these sizes, and without system properties";
        }
        return ". Leave that out of the pool that " + pool.label() + " makes, or run it on a real JVM with"
                + " 'poolproof stress' or 'poolproof lincheck' and the same --pool";
    }

    /** A builder for each core size, maximum and capacity that the method accepts; just one if it takes none. */
    private List<Scenario.Builder> sizes(int[][] wanted) {
        if (!pool.takesSizes()) {
            return List.of(Scenario.builder());
        }
        List<Scenario.Builder> accepted = new ArrayList<>();
        for (int[] size : wanted) {
            Scenario.Builder builder =
                    Scenario.builder().core(size[0]).max(size[1]).queue(size[2]);
            String name = "core=" + size[0] + " max=" + size[1] + " queue=" + size[2];
            if (surveyFor(builder.build()).isPresent()) {
                accepted.add(builder);
            } else if (size[2] != Scenario.UNBOUNDED && !refused.contains(name)) {
                refused.add(name);
            }
        }
        return accepted;
    }

    /** One task more than the pool holds, so that one is refused; 2 if that would be more than {@code most}. */
    private int tasksToFill(Scenario.Builder sized, int most) {
        Scenario scenario = sized.build();
        Survey survey = surveyFor(scenario).orElse(Survey.UNKNOWN);
        long room = pool.takesSizes() ? (long) scenario.max() + scenario.queue() : survey.room();
        return room < most ? (int) room + 1 : 2;
    }

    /** One submitter comes before two, since the JDK's own race with shutdown needs two and would bury the rest. */
    private List<ScenarioCheck> checksOf(Stream<Scenario> scenarios) {
        Map<String, ScenarioCheck> byName = new LinkedHashMap<>();
        scenarios
                .sorted(Comparator.comparing(scenario -> scenario.submitters() > 1))
                .map(this::single)
                .forEach(planned -> byName.putIfAbsent(planned.name, planned));
        return List.copyOf(byName.values());
    }

    private Optional<Survey> surveyFor(Scenario scenario) {
        return surveys.computeIfAbsent(callOf(scenario), call -> Survey.of(call, classes, options.world()));
    }

    private UserPool callOf(Scenario scenario) {
        MethodName factory = Objects.requireNonNull(pool.factory());
        DeclaredWord word = options.word();
        return new UserPool(
                factory.className(),
                factory.method(),
                pool.takesSizes() ? List.of(scenario.core(), scenario.max(), scenario.queue()) : List.of(),
                word == null ? null : word.field(),
                options.layout());
    }

    /** Gives the check its pool, and takes back each claim that the pool keeps it from checking. */
    private ScenarioCheck fitted(ScenarioCheck check, Scenario scenario) {
        Survey survey = surveyFor(scenario).orElse(Survey.UNKNOWN);
        check.given.addAll(List.of(callOf(scenario), survey, new UserPool.Together(0)));
        List<String> notes = check.notes;
        BiConsumer<Set<Invariant>, String> leaveOut = (some, why) -> {
            check.impossible.addAll(some);
            check.leaveOut(some, why);
        };
        if (!pool.isService()) {
            leaveOut.accept(ScenarioCheck.OF_A_SHUTDOWN, "a plain Executor has no shutdown");
        }
        if (!survey.hook()) {
            leaveOut.accept(Set.of(Invariant.TERMINATED_ONCE), "the pool has not exactly one terminated() hook");
        }
        if (!survey.word()) {
            leaveOut.accept(OF_THE_WORD, "no --word was given, and the pool has no ctl word");
        }
        if (!survey.hasSizes()) {
            leaveOut.accept(OF_SIZES, "the pool has not exactly one core size and maximum");
        } else {
            notes.add("The pool has " + survey.sizes()
                    + ". within-bound and keeps-core are not checked after it changes its own sizes.");
            if ((long) scenario.submitters() * scenario.tasks() <= survey.room() && survey.room() < Integer.MAX_VALUE) {
                notes.add("Not checked, since it takes " + (survey.room() + 1) + " tasks: what a full pool does.");
            }
        }
        if (scenario.submitters() * scenario.tasks() > UserPool.FEW_TASKS) {
            notes.add("Not checked with so many tasks: one that throws an Error, or sets its own interrupt flag.");
        }
        notes.add(ALWAYS);
        if (!pool.takesSizes()) {
            notes.add("The method takes no sizes, so --core, --max and --queue do not apply.");
        }
        return check;
    }
}
