package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checker.cli.Main;
import org.poolproof.checker.report.ResultsJson;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;

/** Conjectures and the graph, as their users meet them. Each {@code #name} is a method of {@link Predicates}. */
class QuestionsTest {
    private static final String ONE = "--submitters 1 --max 1";

    @TempDir
    Path dir;

    private String printed = "";

    @Test
    void oneSearchAnswersEveryKindOfQuestionBothWays() {
        List<Check> checks = run(
                1,
                ONE
                        + " --invariant #withinMax --invariant #neverTidies --invariant #restsOnceATaskRan --reachable #oneRuns --reachable #twoBusy --eventually #terminated --eventually #oneRan --step #forward --step #neverShrinks --step #alwaysSubmits --step #oneChangeAtATime");

        assertEquals(11, checks.size());
        Stream.of("withinMax", "oneRuns", "terminated", "forward", "oneChangeAtATime")
                .forEach(name ->
                        assertEquals(Verdict.EXHAUSTED, about(checks, name).verdict(), name));
        assertViolated(checks, "neverTidies", "runState() = TIDYING");
        assertViolated(checks, "restsOnceATaskRan", "atRest() = false");
        assertViolated(checks, "twoBusy", "false in every state");
        assertViolated(checks, "oneRan", "comes to rest without meeting it");
        assertViolated(checks, "neverShrinks", "before.workerCount() = 1, after.workerCount() = 0");
        assertViolated(checks, "alwaysSubmits", "a step that changes nothing");
        List<Trace.Step> witness = about(checks, "oneRuns").trace().steps();
        assertTrue(witness.get(witness.size() - 1).step().contains("A is started"), printed);
        assertTrue(witness.stream().noneMatch(step -> step.thread().equals("shutdown")), printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --max 1 --shutdown none --invariant #addsUp                              | 0 | #addsUp
            --submitters 1 --shutdown none --eventually #oneRuns --eventually #atRest --step #staysAtRest | 0 | exhausted
            --submitters 1 --shutdown none --core-timeout --step #staysAtRest        | 1 | the step that can follow the last
            --submitters 1 --reachable #twoBusy --eventually #terminated --max-states 50 | 3 | 0 passed, 3 inconclusive
            --pool jdk --submitters 1 --tasks 3 --max 1 --queue 2 --shutdown none --invariant #inOrder | 1 | started() = [A, C, B]
            --submitters 1 --tasks 3 --max 1 --queue 2 --shutdown none --invariant #inOrder            | 0 | exhausted
            --submitters 1 --invariant #throwsUp                                     | 2 | threw java.lang.IllegalStateException
            --submitters 1 --invariant #remembers                                    | 2 | Predicates.last
            --submitters 1 --reachable #collects                                     | 2 | Predicates.SEEN
            --submitters 1 --invariant #keepsAPeak                                   | 2 | Predicates.PEAK
            --submitters 1 --invariant #hidesItsState                                | 2 | gives two answers
            --step #always                                                           | 2 | must take two
            --reachable #always --shard 1/2                                          | 2 | any shard
            --invariant #always --only timedPoll                                     | 2 | no scenario with a pool
            --invariant #always --preemptions 1                                      | 2 | leaves states out
            """)
    void questionEndsWithItsStatusAndItsReason(String options, int status, String words) {
        run(status, options);
        assertTrue(printed.contains(words), printed);
    }

    @Test
    void tasksAreToldApartBySubmitterAndFate() {
        List<Check> checks = run(
                1,
                "--core 0 --max 1 --shutdown none --invariant #inOrder --invariant #inOrderOfAll --invariant #rejectsOnlyWhenFull --invariant #swallows");

        assertEquals(Verdict.EXHAUSTED, about(checks, "inOrder").verdict());
        assertViolated(checks, "inOrderOfAll", "started() = [B]");
        assertViolated(checks, "rejectsOnlyWhenFull", "tasks(REJECTED) = 1, submitted() = 2");
        assertViolated(checks, "swallows", "liveWorkers() = 1");
    }

    @Test
    void onlyAFairCycleRefutesAnEventually() {
        List<Check> checks = run(1, "--pool #napping --submitters 1 --eventually #oneRan --eventually #twoBusy");

        assertEquals(Verdict.EXHAUSTED, about(checks, "oneRan").verdict());
        assertViolated(checks, "twoBusy", "can repeat for ever");
    }

    @Test
    void questionsAreAnsweredPastAViolationOfTheBuiltInInvariants() {
        List<Check> checks = run(
                1,
                "--pool jdk --max 1 --invariant #withinMax --invariant #restsWithNothingQueued --eventually #terminated");

        assertEquals(List.of("never-stranded", "terminates"), checks.get(0).violated());
        assertEquals(Verdict.EXHAUSTED, about(checks, "withinMax").verdict());
        assertViolated(checks, "restsWithNothingQueued", "queued() = 1");
        assertViolated(checks, "terminated", "runState() = SHUTDOWN");
    }

    @Test
    void witnessInAnyScenarioOfAMatrixWillDo() {
        List<Check> checks = run(
                1,
                "--reachable #closed --reachable #twoBusy",
                "--only",
                "a throwing",
                "--only",
                "remove against shutdown");

        assertEquals(4, checks.size());
        assertEquals(Verdict.EXHAUSTED, about(checks, "closed").verdict());
        assertViolated(checks, "twoBusy", "the 2 scenarios that ran");
    }

    @Test
    void wordOfAUsersOwnShowsItsStatesByName() {
        String probes = "org.poolproof.checker.examples.Probes";
        run(
                0,
                "--submitters 1 --eventually #ended --word-layout state=0..1,count=2..9 --word-states OPEN=0,CLOSED=1,ENDED=2",
                "--pool",
                probes + "#sound",
                "--word",
                probes + ".Small#word",
                "--graph",
                dir.resolve("g.dot").toString());

        assertTrue(printed.matches(".* \\d+ OPEN, \\d+ CLOSED, \\d+ ENDED.*"), printed);
    }

    @Test
    void conjecturePaysOnlyForWhatItReads() {
        long alone = run(0, ONE).get(0).count();

        assertEquals(
                alone,
                run(0, ONE + " --invariant #withinMax --step #forward --eventually #terminated")
                        .get(0)
                        .count());
        assertTrue(run(0, ONE + " --invariant #addsUp").get(0).count() > alone);
    }

    @Test
    void noReductionChangesTheGraph() throws IOException {
        String scenario = "--submitters 1 --core 0 --max 1 --shutdown now";
        Set<String> reduced = edges(scenario);

        assertTrue(reduced.size() > 50, reduced.toString());
        assertEquals(reduced, edges(scenario + " --without deferred-reads,merged-steps,symmetry"));
    }

    @Test
    void noReductionChangesWhatEveryRunMeets() {
        String questions =
                "--max 1 --queue 0 --core 0 --shutdown none --eventually #oneRan --eventually #oneRuns --eventually #oneIsRejected --eventually #idleAgain --eventually #twoBusy";
        List<Verdict> expected = List.of(
                Verdict.EXHAUSTED,
                Verdict.EXHAUSTED,
                Verdict.EXHAUSTED,
                Verdict.VIOLATED,
                Verdict.VIOLATED,
                Verdict.VIOLATED);

        assertEquals(expected, run(1, questions).stream().map(Check::verdict).toList());
        assertEquals(
                expected,
                run(1, questions + " --without deferred-reads").stream()
                        .map(Check::verdict)
                        .toList());
    }

    @Test
    void graphIsDrawnWithItsCountsAndSurvivesAMerge() throws IOException {
        edges(ONE);
        StateGraph graph = ResultsJson.read(dir.resolve("out/results.json")).graph();
        assertEquals(
                List.of("RUNNING", "SHUTDOWN", "TIDYING", "TERMINATED"),
                graph.groups().stream().map(StateGraph.Group::runState).toList());

        PrintWriter quiet = new PrintWriter(new StringWriter());
        assertEquals(
                0,
                Main.run(
                        List.of(
                                "report",
                                dir.resolve("out").toString(),
                                "--out",
                                dir.resolve("again").toString()),
                        quiet,
                        quiet));
        String page = Files.readString(dir.resolve("again/index.html"));
        assertEquals(graph.nodes().size(), page.split("<circle", -1).length - 1);
        assertTrue(page.contains(graph.groups().get(1).states() + " SHUTDOWN"), page);
    }

    @Test
    void graphOverwritesNoOtherFile() throws IOException {
        Path notes = Files.writeString(dir.resolve("notes.txt"), "mine");

        run(2, ONE, "--graph", notes.toString());
        run(2, ONE, "--graph", dir.resolve("missing/graph.dot").toString());
        assertEquals("mine", Files.readString(notes));
    }

    /** Each step of the DOT file, between the labels of its states. */
    private Set<String> edges(String options) throws IOException {
        Path file = dir.resolve("a graph.dot");
        run(0, options, "--graph", file.toString());
        String dot = Files.readString(file);
        Map<String, String> labels = Pattern.compile("(s\\d+) \\[label=(\"[^\"]*\")")
                .matcher(dot)
                .results()
                .collect(Collectors.toMap(node -> node.group(1), node -> node.group(2)));
        assertEquals(labels.size(), Set.copyOf(labels.values()).size(), "two states look the same");
        return Pattern.compile("(s\\d+) -> (s\\d+)")
                .matcher(dot)
                .results()
                .map(edge -> labels.get(edge.group(1)) + labels.get(edge.group(2)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Check about(List<Check> checks, String method) {
        return checks.stream()
                .filter(check -> check.invariants().stream().anyMatch(name -> name.endsWith("#" + method)))
                .findFirst()
                .orElseThrow();
    }

    private void assertViolated(List<Check> checks, String method, String words) {
        Check check = about(checks, method);
        assertEquals(Verdict.VIOLATED, check.verdict(), printed);
        assertTrue(
                check.violated().get(0).endsWith(method)
                        && check.trace().summary().contains(words),
                check.toString());
    }

    private List<Check> run(int status, String options, String... more) {
        List<String> words =
                new ArrayList<>(List.of("explore", "--out", dir.resolve("out").toString()));
        words.addAll(
                List.of(options.replace("#", Predicates.class.getName() + "#").split(" +", -1)));
        words.addAll(List.of(more));
        StringWriter output = new StringWriter();
        int actual = Main.run(words, new PrintWriter(output, true), new PrintWriter(output, true));
        printed = output.toString().replaceAll("\\s+", " ");
        assertEquals(status, actual, output.toString());
        return status == Main.USAGE
                ? List.of()
                : ResultsJson.read(dir.resolve("out/results.json")).checks();
    }
}
