package org.poolproof.checker.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.JdkPoolProgram;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Survey;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checker.explore.driver.UserPoolProgram;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checks.result.Trace;
import org.poolproof.core.AtomicCtl;
import org.poolproof.explorer.vm.Subject;

/**
 * A scenario on the JDK's pool or on a user's, written anew as plain Java for that pool's maintainers. It keeps books of
 * its own, and so confirms the explorer's rules as well as its steps.
 */
public final class PoolCast extends Cast {

    private static final Pattern TASK = Pattern.compile("\\btask ([A-Z]) ");

    private final Scenario scenario;
    private final Variant variant;
    private final @Nullable UserPool users;
    private final @Nullable Survey survey;

    private PoolCast(Subject subject) {
        scenario = Objects.requireNonNull(given(subject, Scenario.class));
        variant = Objects.requireNonNull(given(subject, Variant.class));
        users = given(subject, UserPool.class);
        survey = given(subject, Survey.class);
    }

    /** For any scenario of the command's. */
    public static Cast of(Subject subject) {
        boolean isOthers = subject.program().equals(JdkPoolProgram.class.getName())
                || subject.program().equals(UserPoolProgram.class.getName());
        return isOthers ? new PoolCast(subject) : new LiveCast(subject);
    }

    private static <T> @Nullable T given(Subject subject, Class<T> type) {
        return subject.given().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElse(null);
    }

    /** Whether the books can see the fault for themselves. If not, it is in the word, or is a user's conjecture. */
    private boolean isSeenFromOutside(Violation found) {
        List<String> seen =
                List.of("one-fate", "never-stranded", "closed-after-shutdown", "interrupts-right", "terminates");
        boolean aboutTheHook =
                users == null && found.trace().summary().matches("(the terminated hook runs|task . starts after).*");
        return seen.containsAll(found.violated()) || aboutTheHook;
    }

    @Override
    List<String> words(Violation found) {
        if (isSeenFromOutside(found) || (survey != null && !survey.word())) {
            return List.of();
        }
        return users != null && users.word() != null
                ? List.of(users.word().replace('/', '.'))
                : List.of(AtomicCtl.class.getName() + ".word", "java.util.concurrent.ThreadPoolExecutor.ctl");
    }

    @Override
    List<String> jvmOptions() {
        return users == null ? List.of() : List.of("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED");
    }

    @Override
    String scenario(Violation found) {
        Template source = Template.named("Pool");
        addPool(source);
        addActors(source);
        Events events = new Events(found.trace().steps());
        source.with(
                        "endings",
                        events.endings().isEmpty()
                                ? ""
                                : "\n" + events.endings().indent(8).stripTrailing())
                .with("starts", Template.literals(events.starts))
                .with(
                        "fates",
                        events.fates.entrySet().stream()
                                .map(fate ->
                                        "Map.entry(" + Template.literals(List.of(fate.getKey(), fate.getValue())) + ")")
                                .collect(Collectors.joining(", ")));
        addJudge(source, found);
        return source.text();
    }

    private void addPool(Template source) {
        source.when("jdk", users == null).when("users", users != null);
        source.when("timesOutCore", users != null && scenario.coreTimeout());
        boolean usesEngine = users != null && (scenario.coreTimeout() || scenario.resize() != null);
        source.when("engine", usesEngine)
                .when("looksInside", usesEngine || scenario.shutdown().now());
        if (users == null) {
            String queue = scenario.queue() == 0
                    ? "SynchronousQueue<>()"
                    : scenario.queue() == Scenario.UNBOUNDED
                            ? "LinkedBlockingQueue<>()"
                            : "ArrayBlockingQueue<>(" + scenario.queue() + ")";
            source.with("core", scenario.core())
                    .with("max", scenario.max())
                    .with("queue", queue)
                    .with("coreTimeout", scenario.coreTimeout());
        } else {
            source.withText(Map.of("class", users.className(), "method", users.method()))
                    .with("types", ", int.class".repeat(users.sizes().size()))
                    .with(
                            "sizes",
                            users.sizes().stream().map(size -> ", " + size).collect(Collectors.joining()));
        }
    }

    /** In the order in which the explorer's scenario starts them. */
    private void addActors(Template source) {
        boolean graceful = scenario.shutdown().graceful();
        boolean now = scenario.shutdown().now();
        boolean onlooker = variant.has(UserPoolProgram.Feature.ONLOOKER);
        List<String> actors = new ArrayList<>();
        for (int i = 0; i < scenario.submitters(); i++) {
            actors.add("() -> submit(" + scenario.tasks() + ")");
        }
        if (graceful) {
            actors.add(variant.awaits() ? "() -> { shutdown(); awaitTermination(); }" : "() -> shutdown()");
        }
        if (now) {
            actors.add(
                    variant.awaits() && !graceful
                            ? "() -> { shutdownNow(); awaitTermination(); }"
                            : "() -> shutdownNow()");
        }
        Scenario.Sizes sizes = scenario.resize();
        if (sizes != null) {
            actors.add("() -> resize()");
            source.with("resize", resize(sizes).indent(8).stripTrailing());
        }
        if (onlooker) {
            actors.add("() -> awaitTermination()");
        }
        source.with(
                        "actors",
                        actors.stream().map(body -> "    start(" + body + ");").collect(Collectors.joining("\n")))
                .with("wait", users == null ? "1, TimeUnit.MINUTES" : "60_000_000_000L, TimeUnit.NANOSECONDS")
                .when("shutdown", graceful)
                .when("shutdownNow", now)
                .when("closes", graceful || now || onlooker)
                .when("awaits", onlooker || (variant.awaits() && (graceful || now)))
                .when("resizes", sizes != null)
                .when("longTasks", variant.has(UserPoolProgram.Feature.LONG_TASKS))
                .when("nests", variant.has(UserPoolProgram.Feature.NESTS));
    }

    private String resize(Scenario.Sizes sizes) {
        String form = users == null ? "((ThreadPoolExecutor) pool).%s(%s);" : "engineCall(\"%s\", %s);";
        String core = form.formatted("setCorePoolSize", Integer.toString(sizes.core()));
        String max = form.formatted("setMaximumPoolSize", Integer.toString(sizes.max()));
        int before = survey == null ? scenario.max() : survey.hasSizes() ? survey.max() : Integer.MAX_VALUE;
        String inTurn =
                sizes.max() >= before ? max + "\n" + core : "try {\n    " + core + "\n} finally {\n    " + max + "\n}";
        return users == null
                ? inTurn
                : "if (resizesAtOnce()) {\n    engineCall(\"resize\", " + sizes.core() + ", " + sizes.max()
                        + ");\n    return;\n}\n" + inTurn;
    }

    private void addJudge(Template source, Violation found) {

        String summary = found.trace().summary();
        Matcher task = TASK.matcher(summary);
        boolean namesATask = task.find();
        boolean outside = isSeenFromOutside(found);
        boolean answers = summary.matches("is(Shutdown|Terminated) is .*");
        boolean lasting = outside && found.lasts();
        String watched = outside && !lasting ? String.join("|", found.violated()) + "|no-exception" : "";
        source.without("expect\\(.*, \"(?!(" + watched + ")\")[a-z-]+\", ")
                .with("about", Template.literal(namesATask ? task.group() : ""))
                .with("settled", namesATask ? "!UNSETTLED.contains(\"" + task.group(1) + "\")" : "UNSETTLED.isEmpty()")
                .with("threads", outside ? found.threadsCall() : found.threadsClause())
                .when("rests", !found.schedule().loops())
                .when("aside", variant.awaits() || users != null)
                .when("event", outside && !lasting)
                .when("lasting", lasting)
                .when("answers", answers)
                .when("stranded", lasting && !answers && !found.violated().equals(List.of("terminates")))
                .when("endless", lasting && !answers && found.violated().contains("terminates"))
                .when("history", !outside)
                .when("unexpected", summary.startsWith("the pool throws an unexpected"))
                .when("early", summary.startsWith("awaitTermination returns false"));
    }

    /** What the trace says of each task. */
    private static final class Events {
        private static final Pattern EVENT = Pattern.compile(
                "\\b([A-Z]) is (started|rejected|handed back)|finishes ([A-Z])\\b|throws (TaskFailure|TaskError)|\\b([A-Z]) sets its own interrupt");

        final List<String> starts = new ArrayList<>();
        final Map<String, String> fates = new TreeMap<>();
        private final Map<String, String> endings = new TreeMap<>();

        Events(List<Trace.Step> steps) {
            Map<String, String> finished = new HashMap<>();
            for (Trace.Step step : steps) {
                EVENT.matcher(step.step()).results().forEach(event -> {
                    if (event.group(1) != null) {
                        fates.put(event.group(1), event.group(2));
                        starts.addAll(event.group(2).equals("started") ? List.of(event.group(1)) : List.of());
                    } else if (event.group(3) != null) {
                        finished.put(step.thread(), event.group(3));
                    } else if (event.group(5) != null) {
                        endings.put(event.group(5), "Thread.currentThread().interrupt();");
                    } else if (finished.containsKey(step.thread())) {
                        endings.putIfAbsent(finished.get(step.thread()), "throw new " + event.group(4) + "();");
                    }
                });
            }
        }

        /** The statements by which tasks do not just return. */
        String endings() {
            return endings.entrySet().stream()
                    .map(ending -> "if (name.equals(\"" + ending.getKey() + "\")) {\n    " + ending.getValue() + "\n}")
                    .collect(Collectors.joining("\n"));
        }
    }
}
