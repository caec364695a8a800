package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checks.result.MutantResult.Status.CAUGHT;
import static org.poolproof.checks.result.MutantResult.Status.EQUIVALENT;
import static org.poolproof.checks.result.MutantResult.Status.INCONCLUSIVE;
import static org.poolproof.checks.result.MutantResult.Status.NOT_RUN;
import static org.poolproof.checks.result.MutantResult.Status.SURVIVED;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checker.explore.Reach;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.MutantResult.Status;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.RunOptions;

/** The rules of the table, on layers that answer as a test tells them to. */
class MutantRoundsTest {
    private interface Layers {
        Check answer(CheckSelection checks, boolean planted) throws InterruptedException;
    }

    private final Table table = new Table();
    private Mutant mutant =
            fault(CallEdits.call(Targets.ATOMIC_CTL, "tryRetire", "max").answers(0));
    private MutantsOptions choice = MutantsOptions.DEFAULT;
    private Map<String, String> equivalents = Map.of();
    private RequiredChecks scope = RequiredChecks.WHOLE;
    private Duration budget;

    @TempDir
    Path dir;

    @Test
    void theFirstLayerThatCatchesAFaultIsTheLastToRun() throws InterruptedException {
        MutantResult fault = run((checks, planted) -> planted ? violated(checks) : passed(checks));
        assertEquals(List.of(NOT_RUN, NOT_RUN, CAUGHT, NOT_RUN), statuses(fault));
        assertEquals(
                "keeps-core refuted by check: it broke",
                Table.attempt(fault, Layer.LINCHECK).detail());
        assertEquals(List.of("mutants", "--only", "fault"), fault.repeat());
        assertEquals(List.of(), table.notes);
    }

    @Test
    void allLayersFillsTheRow() throws InterruptedException {
        choice = new MutantsOptions(true, false);
        MutantResult fault = run(
                (checks, planted) -> planted && checks.layer() != Layer.EXPLORE ? violated(checks) : passed(checks));
        assertEquals(List.of(CAUGHT, SURVIVED, CAUGHT, CAUGHT), statuses(fault));
    }

    @Test
    void aFaultThatEveryLayerPassesSurvives() throws InterruptedException {
        assertEquals(SURVIVED, run((checks, planted) -> passed(checks)).status());
    }

    @Test
    void aHintThatPassesDoesNotStandForTheWholeLayer() throws InterruptedException {
        MutantResult fault =
                run((checks, planted) -> planted && checks.only().isEmpty() ? violated(checks) : passed(checks));
        assertEquals(CAUGHT, Table.attempt(fault, Layer.LINCHECK).status());
    }

    @Test
    void aCheckThatFailsWithoutTheFaultCatchesNothing() throws InterruptedException {
        MutantResult fault = run((checks, planted) -> violated(checks));
        assertEquals(List.of(INCONCLUSIVE, INCONCLUSIVE, INCONCLUSIVE, INCONCLUSIVE), statuses(fault));
        assertTrue(Table.attempt(fault, Layer.PROVE).detail().endsWith("but is violated without it"));
    }

    @Test
    void aCheckThatIsInconclusiveWithoutTheFaultCatchesNothing() throws InterruptedException {
        assertEquals(
                INCONCLUSIVE,
                run((checks, planted) ->
                                planted ? violated(checks) : draft(checks).inconclusive("too few"))
                        .status());
    }

    @Test
    void aLayerThatCrashesNeitherCatchesNorPasses() throws InterruptedException {
        MutantResult fault = run((checks, planted) -> {
            if (planted && checks.layer() == Layer.EXPLORE) {
                throw new IllegalStateException("crash");
            }
            return passed(checks);
        });
        assertEquals(List.of(SURVIVED, INCONCLUSIVE, SURVIVED, SURVIVED), statuses(fault));
        assertEquals(INCONCLUSIVE, fault.status());
    }

    @Test
    void aLayerThatHangsIsCutOffByTheBudget() throws InterruptedException {
        budget = Duration.ofMillis(300);
        MutantResult fault = run((checks, planted) -> {
            new CountDownLatch(1).await();
            return violated(checks);
        });
        assertEquals(INCONCLUSIVE, fault.status());
        assertTrue(Table.attempt(fault, Layer.PROVE).detail().contains("budget"));
    }

    @Test
    void aFaultThatNoLongerAppliesMakesTheRunInconclusive() throws InterruptedException {
        mutant = fault(CallEdits.call(Targets.LIFECYCLE, "gone", "release").dropped());
        assertEquals(
                INCONCLUSIVE,
                run((checks, planted) -> planted ? violated(checks) : passed(checks))
                        .status());
        assertTrue(table.notes.get(0).startsWith("fault no longer applies"));
    }

    @Test
    void aCatchOfAnotherInvariantIsPointedOut() throws InterruptedException {
        run((checks, planted) -> planted
                ? draft(checks).violated(List.of("one-fate"), new Trace("it broke", List.of(), null))
                : passed(checks));
        assertTrue(table.notes.get(0).startsWith("fault should break keeps-core"));
    }

    @Test
    void anExplainedMutantStillMeetsTheExhaustiveLayers() throws InterruptedException {
        equivalents = Map.of("fault", "A reason.");
        MutantResult fault = run((checks, planted) -> passed(checks));
        assertEquals(EQUIVALENT, fault.status());
        assertEquals(List.of(SURVIVED, SURVIVED), statuses(fault).subList(0, 2));
    }

    @Test
    void anExplanationThatACatchRefutesMakesTheRunInconclusive() throws InterruptedException {
        equivalents = Map.of("fault", "A reason.");
        assertEquals(
                INCONCLUSIVE,
                run((checks, planted) -> planted ? violated(checks) : passed(checks))
                        .status());
        assertTrue(table.notes.get(0).contains("wrong to call it equivalent"));
    }

    @Test
    void aProofOfWhatTheExplorerRefutesMakesTheRunInconclusive() throws InterruptedException {
        mutant = onLine("AtomicCtl.java:7");
        assertEquals(
                INCONCLUSIVE,
                run((checks, planted) -> planted && checks.layer() == Layer.EXPLORE ? violated(checks) : passed(checks))
                        .status());
        assertTrue(table.notes.get(0).startsWith("prove passes keeps-core for fault"), table.notes::toString);
    }

    @Test
    void aCatchDoesNotCountUntilTheProverHasBeenHeldAgainstIt() throws InterruptedException {
        mutant = onLine("AtomicCtl.java:7");
        MutantResult fault = run((checks, planted) -> checks.layer() == Layer.PROVE
                ? draft(checks).inconclusive("no time").forLackOfTime()
                : planted ? violated(checks) : passed(checks));
        assertEquals(INCONCLUSIVE, fault.status());
        assertTrue(table.notes.get(0).startsWith("the budget was spent before prove"), table.notes::toString);
    }

    @ParameterizedTest
    @CsvSource({"true, true, CAUGHT", "true, false, INCONCLUSIVE", "false, true, INCONCLUSIVE"})
    void onlyAProofWithAnOpenPartMayPassALivelock(boolean livelock, boolean open, Status expected)
            throws InterruptedException {
        mutant = onLine("AtomicCtl.java:7");
        Trace trace = new Trace("step 1" + (livelock ? Trace.REPEATS : " breaks it"), List.of(), null);
        MutantResult fault = run((checks, planted) -> planted && checks.layer() == Layer.EXPLORE
                ? draft(checks).violated(List.of("keeps-core"), trace)
                : draft(checks)
                        .notes(open ? List.of("Not proved: rest.") : List.of())
                        .passed());
        assertEquals(expected, fault.status());
    }

    @Test
    void theScenariosThatMayReachAMutantRunSmallestFirst() throws InterruptedException {
        mutant = onLine("AtomicCtl.java:7");
        scope = new RequiredChecks(List.of(
                new Reach(scenario("large", 50_000).passed(), Set.of("AtomicCtl.java:7")),
                new Reach(scenario("elsewhere", 5).passed(), Set.of("AtomicCtl.java:70")),
                new Reach(scenario("unfinished", 2_000).inconclusive("no time"), Set.of()),
                new Reach(scenario("small", 5).passed(), Set.of("AtomicCtl.java:7"))));
        List<String> searched = new ArrayList<>();
        MutantResult fault = run((checks, planted) -> {
            searched.addAll(checks.layer() == Layer.EXPLORE ? checks.only() : List.of());
            return checks.only().contains("small") ? draft(checks).inconclusive("endless") : passed(checks);
        });
        assertEquals(List.of("small", "unfinished", "large"), searched);
        assertEquals(INCONCLUSIVE, Table.attempt(fault, Layer.EXPLORE).status());
    }

    private Mutant onLine(String line) {
        return new Mutant("fault", "A fault.", null, line, List.of(CheckSelection.of(Layer.EXPLORE)), mutant.change());
    }

    private static Check.Draft scenario(String name, long states) {
        return Check.of(Layer.EXPLORE, name, List.of("keeps-core"), List.of()).measured(0, states);
    }

    private MutantResult run(Layers layers) throws InterruptedException {
        Runner runner = new Runner(
                checks -> (options, results) ->
                        results.add(layers.answer(checks, !options.classPath().isEmpty())),
                budget);
        new MutantRounds(choice, equivalents, runner, scope, RunOptions.quick(dir), table).run(List.of(mutant));
        assertEquals(1, table.faults.size());
        return table.faults.get(0);
    }

    private static Mutant fault(Edit edit) {
        return Mutant.named("fault")
                .says("A fault.")
                .by(edit)
                .breaks(Invariant.KEEPS_CORE, CheckSelection.underLincheck("hint"));
    }

    private static List<Status> statuses(MutantResult fault) {
        return fault.attempts().stream().map(MutantResult.Attempt::status).toList();
    }

    private static Check.Draft draft(CheckSelection checks) {
        return Check.of(checks.layer(), "check", List.of("keeps-core"), List.of())
                .measured(0, 1);
    }

    private static Check passed(CheckSelection checks) {
        return draft(checks).passed();
    }

    private static Check violated(CheckSelection checks) {
        return draft(checks).violated(List.of("keeps-core"), new Trace("it broke", List.of(), null));
    }
}
