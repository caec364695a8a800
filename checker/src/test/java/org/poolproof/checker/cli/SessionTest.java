package org.poolproof.checker.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checker.report.ResultsJson;
import org.poolproof.checker.report.Run;
import org.poolproof.checker.report.Status;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine;

/** The judgement of a run, with scripted engines. */
class SessionTest {
    private static final Stage PASSING_PROOFS = passing(Layer.PROVE, "law a", "law b");

    @TempDir
    Path folder;

    private final StringWriter output = new StringWriter();
    private boolean live;

    private static Check.Draft draft(Layer layer, String name) {
        return Check.of(layer, name, List.of("one-fate"), List.of(layer.label(), "--only", name))
                .measured(0.1, 7);
    }

    private static Stage passing(Layer layer, String... names) {
        return stage(
                layer,
                (options, results) -> options.select(List.of(names), name -> name)
                        .forEach(name -> results.add(draft(layer, name).passed())));
    }

    private static Stage stage(Layer layer, Engine engine) {
        return new Stage(layer, () -> engine);
    }

    private int run(List<Stage> stages, String... options) throws IOException, InterruptedException {
        CommonOptions common = new CommonOptions();
        common.out.folder = folder;
        new CommandLine(common).parseArgs(options);
        Request request = common.request("verify", List.of(), ClassPath.parse(common.classPath));
        return new Session(request, stages, new Terminal(new PrintWriter(output), live, "./poolproof")).run();
    }

    private Run report() {
        return ResultsJson.read(folder.resolve("results.json"));
    }

    private void assertPrinted(String expected) {
        assertTrue(output.toString().contains(expected), output.toString());
    }

    @Test
    void passEndsWithTheTableAndWritesThreeFiles() throws Exception {
        assertEquals(0, run(List.of(PASSING_PROOFS, passing(Layer.STRESS, "race"))));
        assertTrue(output.toString().lines().anyMatch(line -> line.matches("one-fate +proved +sampled")));
        assertTrue(output.toString().lines().anyMatch(line -> line.matches("terminates +- +-")));
        assertEquals(3, report().checks().size());
        assertTrue(Files.exists(folder.resolve("junit.xml")) && Files.exists(folder.resolve("index.html")));
    }

    @Test
    void violationOutranksAnInconclusiveLayerAndPrintsACommandThatCanBePasted() throws Exception {
        Path classes = Files.createDirectory(folder.resolve("my classes"));
        Trace trace = new Trace("task A ran twice.", List.of(), null);
        Stage refuting = stage(
                Layer.EXPLORE,
                (options, results) ->
                        results.add(draft(Layer.EXPLORE, "it's $x").violated(List.of("one-fate"), trace)));

        assertEquals(1, run(List.of(refuting, passing(Layer.STRESS)), "--class-path", classes.toString()));
        assertPrinted("one-fate is violated: task A ran twice.");
        assertPrinted("Repeat with: ./poolproof explore --only 'it'\\''s $x' --class-path '" + classes + "'");
    }

    @Test
    void classPathThatChangesNothingIsPointedOut() throws Exception {
        run(List.of(PASSING_PROOFS), "--class-path", folder.toString());
        assertPrinted("Nothing on --class-path was checked");
    }

    @Test
    void engineThatThrowsOrCannotLoadIsInconclusiveAndLaterLayersStillRun() throws Exception {
        Stage unloadable = new Stage(Layer.PROVE, () -> {
            throw new UnsatisfiedLinkError("no z3");
        });
        Stage throwing = stage(Layer.EXPLORE, (options, results) -> {
            results.add(draft(Layer.EXPLORE, "first").passed());
            throw new IllegalStateException("lost");
        });

        assertEquals(3, run(List.of(unloadable, throwing, passing(Layer.STRESS, "race"))));
        assertPrinted("UnsatisfiedLinkError: no z3");
        assertTrue(output.toString()
                .lines()
                .anyMatch(line -> line.matches("one-fate +inconclusive +inconclusive +sampled")));
        assertTrue(Files.readString(folder.resolve("logs/explore/failure.log")).contains("lost"));
    }

    @Test
    void layerThatReportsNothingIsNoPass() throws Exception {
        assertEquals(3, run(List.of(PASSING_PROOFS, passing(Layer.STRESS))));
        assertPrinted("the layer reported no check");
    }

    @Test
    void filterMayLeaveALayerOutButMustMatchSomething() throws Exception {
        List<Stage> stages = List.of(PASSING_PROOFS, passing(Layer.STRESS, "race"));
        assertEquals(0, run(stages, "--only", "RACE"));
        assertEquals(3, run(stages, "--only", "race", "--only", "typo"));
        assertThrows(UsageException.class, () -> run(stages, "--only", "typo"));
        assertEquals(Status.INCONCLUSIVE, report().status());
    }

    @Test
    void shardThatGetsNothingIsNoPass() throws Exception {
        assertEquals(0, run(List.of(PASSING_PROOFS, passing(Layer.STRESS, "race")), "--shard", "2/3"));
        assertEquals(3, run(List.of(PASSING_PROOFS), "--shard", "3/3"));
    }

    @Test
    void reportOfARunUnderWayHoldsItsResultsAndIsNoPass() throws Exception {
        assertEquals(0, run(List.of(PASSING_PROOFS)));
        List<Run> seen = new ArrayList<>();
        Stage watching = stage(Layer.EXPLORE, (options, results) -> {
            results.add(draft(Layer.EXPLORE, "early").passed());
            while (seen.isEmpty()
                    || !seen.get(seen.size() - 1).checks().get(0).name().equals("early")) {
                Thread.sleep(10);
                if (Files.exists(folder.resolve("results.json"))) {
                    seen.add(report());
                }
            }
        });

        assertEquals(0, run(List.of(watching)));
        for (Run partial : seen) {
            assertEquals(Status.INCONCLUSIVE, partial.status());
            assertFalse(
                    partial.checks().stream().allMatch(check -> check.verdict().passed()));
        }
    }

    @Test
    void engineThatReturnsEarlyOnAnInterruptLeavesTheRunUnfinished() {
        Stage interrupted = stage(Layer.EXPLORE, (options, results) -> {
            results.add(draft(Layer.EXPLORE, "first").passed());
            Thread.currentThread().interrupt();
        });
        assertThrows(InterruptedException.class, () -> run(List.of(interrupted)));
        assertEquals(Status.INCONCLUSIVE, report().status());
    }

    @Test
    void budgetThatALayerLeavesGoesToThoseAfterIt() throws Exception {
        List<Duration> shares = new ArrayList<>();
        List<Stage> stages = Stream.of(Layer.values())
                .map(layer -> stage(layer, (options, results) -> shares.add(options.budget())))
                .toList();
        run(stages, "--budget", "165h");
        assertEquals(
                List.of(14L, 43L, 67L, 164L),
                shares.stream().map(Duration::toHours).toList());
    }

    @Test
    void layerThatTheBudgetDoesNotReachIsInconclusive() throws Exception {
        Stage overrunning = stage(Layer.PROVE, (options, results) -> {
            Thread.sleep(1001);
            results.add(draft(Layer.PROVE, "law").passed());
        });
        assertEquals(3, run(List.of(overrunning, passing(Layer.STRESS, "race")), "--budget", "1s"));
        assertPrinted("the budget was spent");
    }

    @Test
    void faultDecidesTheStatusOnlyOnceEveryLayerHasTriedIt() throws Exception {
        MutantResult.Status survived = MutantResult.Status.SURVIVED;
        assertEquals(0, runMutants(null, survived, MutantResult.Status.CAUGHT));
        assertEquals(1, runMutants(null, survived, survived, survived, survived));
        assertEquals(0, runMutants("the bound is never reached", survived, survived, survived, survived));
        assertEquals(3, runMutants(null, survived, survived, survived));
        assertEquals(3, runMutants(null, survived, MutantResult.Status.INCONCLUSIVE, survived, survived));
        assertEquals(3, run(List.of(stage(null, (options, results) -> {}))));
    }

    private int runMutants(String equivalent, MutantResult.Status... byLayer) throws Exception {
        List<MutantResult.Attempt> attempts = new ArrayList<>();
        for (MutantResult.Status status : byLayer) {
            attempts.add(new MutantResult.Attempt(List.of(Layer.values()).get(attempts.size()), status, 1, null));
        }
        MutantResult fault = new MutantResult(
                "no-recheck", "The recheck is gone.", "one-fate", attempts, equivalent, List.of("mutants"));
        return run(List.of(stage(null, (options, results) -> results.fault(fault))));
    }

    @Test
    void progressRewritesALineOnATerminalOnly() throws Exception {
        Stage talking = stage(Layer.EXPLORE, (options, results) -> {
            results.progress("1,000 states");
            results.add(draft(Layer.EXPLORE, "a \033[2J name").passed());
        });
        run(List.of(talking));
        assertFalse(output.toString().contains("\033"), output.toString());
        live = true;
        run(List.of(talking));
        assertPrinted("1,000 states\033[0m\033[?7h\r\033[K");
        assertFalse(output.toString().contains("\033[2J"));
    }

    @Test
    void filesOfTheUsersAreRefusedAndKept() throws Exception {
        for (String name : List.of("index.html", "results.json", "junit.xml", "logs")) {
            Path own = Files.writeString(folder.resolve(name), "mine");
            assertTrue(assertThrows(UsageException.class, () -> run(List.of(PASSING_PROOFS)))
                    .getMessage()
                    .contains(name));
            assertEquals("mine", Files.readString(own));
            Files.delete(own);
        }
    }

    @Test
    void logsOfTheUsersAreSteppedAround() throws Exception {
        Path own = Files.writeString(
                Files.createDirectories(folder.resolve("logs/prove")).resolve("failure.log"), "mine");
        List<Stage> failing = List.of(stage(Layer.PROVE, (options, results) -> {
            throw new IllegalStateException();
        }));
        run(failing);
        run(failing);
        assertEquals("mine", Files.readString(own));
        assertTrue(Files.exists(folder.resolve("logs/prove-2/failure.log")));
        assertFalse(Files.exists(folder.resolve("logs/prove-3")));
    }

    @Test
    void shardThatIsGivenTwiceIsWrongUsage() throws Exception {
        run(List.of(PASSING_PROOFS), "--shard", "1/2");
        PrintWriter out = new PrintWriter(output);
        assertEquals(
                2,
                Main.run(
                        List.of(
                                "report",
                                folder.toString(),
                                folder.toString(),
                                "--out",
                                folder.resolve("all").toString()),
                        out,
                        out));
    }

    @Test
    void checksThatTheBudgetMissedAreSummedUp() throws Exception {
        Stage starved = stage(
                Layer.STRESS,
                (options, results) -> IntStream.range(0, 165)
                        .forEach(i -> results.add(draft(Layer.STRESS, "race " + i)
                                .inconclusive("not run")
                                .forLackOfTime())));
        assertEquals(3, run(List.of(starved), "--budget", "5s"));
        assertPrinted("The time ran out for 165 checks (165 of stress). By an estimate, --budget 3m would do.");
        assertTrue(output.toString().lines().count() < 30, output.toString());
        assertEquals(165, report().checks().size());
    }

    @Test
    void reasonThatOnlySpeaksOfTimeIsNotBlamedOnTheBudget() throws Exception {
        String reason = "there was no schedule in which a worker's keep-alive time ran out";
        Stage open = stage(
                Layer.LINCHECK,
                (options, results) -> results.add(draft(Layer.LINCHECK, "race").inconclusive(reason)));
        assertEquals(3, run(List.of(open)));
        assertPrinted(reason);
        assertFalse(output.toString().contains("would do"), output.toString());
    }

    @Test
    void runOfProgramsSaysNothingOfAPool() throws Exception {
        Trace trace =
                new Trace("boom", List.of(Trace.Step.of("main", "reads refs", "Buffer.borrow", "Buffer.java:7")), null);
        Check check = Check.of(Layer.EXPLORE, "Buffer#race", List.of("no-exception"), List.of())
                .violated(List.of("no-exception"), trace);
        assertEquals(1, run(List.of(stage(Layer.EXPLORE, (options, results) -> results.add(check)))));
        for (String text : List.of(
                output.toString(),
                Files.readString(folder.resolve("index.html")),
                Files.readString(folder.resolve("junit.xml")))) {
            assertTrue(text.contains("Buffer.borrow"), text);
            assertFalse(text.contains("one-fate") || text.contains("workers") || text.contains("<svg"), text);
        }
        assertEquals(trace, report().checks().get(0).trace());
    }
}
