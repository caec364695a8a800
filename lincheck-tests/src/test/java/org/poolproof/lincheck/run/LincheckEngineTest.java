package org.poolproof.lincheck.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.executor.ThreadPoolExecutor;

class LincheckEngineTest {
    @TempDir
    Path dir;

    @Test
    void theJdksHangComesWithItsScheduleAndEndsAFailFastRun() throws InterruptedException, IOException {
        List<String> two = List.of("first-worker", "waiters");
        List<Check> checks = run(PoolSpec.JDK, new RunOptions(List.of(), null, two, Shard.WHOLE, true, dir));

        assertEquals(1, checks.size(), checks::toString);
        Check hang = checks.get(0);
        assertEquals(List.of("never-stranded"), hang.violated(), hang::toString);
        assertEquals(List.of("lincheck", "--pool", "jdk", "--only", hang.name()), hang.repeat());
        assertTrue(hang.trace().steps().stream().anyMatch(step -> step.step().equals("the queue accepts B")));
        assertTrue(Files.readString(dir.resolve(hang.name() + ".txt")).contains("switch"));
    }

    @Test
    void aPoolThatEndsItsJvmMakesEachCheckInconclusive() throws InterruptedException {
        PoolSpec fatal = PoolSpec.parse(LincheckEngineTest.class.getName() + "#fatal", List.of());
        List<String> two = List.of("first-worker", "waiters");
        List<Check> checks = run(fatal, new RunOptions(List.of(), null, two, Shard.WHOLE, false, dir));

        assertEquals(2, checks.size(), checks::toString);
        for (Check check : checks) {
            assertEquals(Verdict.INCONCLUSIVE, check.verdict());
            assertTrue(check.reason().contains("status 7"), check::toString);
        }
    }

    @Test
    void shardsShareOutTheChecksAndReportThoseThatTheBudgetCannotFit() throws InterruptedException {
        List<Check> first = runWithNoTime(new Shard(1, 2));
        List<Check> second = runWithNoTime(new Shard(2, 2));

        assertFalse(first.isEmpty());
        assertTrue(Collections.disjoint(names(first), names(second)));
        assertEquals(runWithNoTime(Shard.WHOLE).size(), first.size() + second.size());
        for (Check check : first) {
            assertEquals(Verdict.INCONCLUSIVE, check.verdict());
            assertTrue(check.outOfTime(), check::toString);
        }
    }

    /** In a JVM of its own, so that no earlier check has had the harness's classes instrumented. */
    @Test
    void aUsersRightPoolPassesInAFreshJvm() throws InterruptedException {
        PoolSpec right = PoolSpec.parse(LincheckEngineTest.class.getName() + "#right", List.of());
        List<Check> checks =
                run(right, new RunOptions(List.of(), null, List.of("against-stop"), Shard.WHOLE, false, dir));

        assertFalse(checks.isEmpty());
        checks.forEach(check -> assertEquals(Verdict.SAMPLED, check.verdict(), check::toString));
    }

    @Test
    void aPoolThatRunsTasksInTheirSubmissionIsNotBlamedForWhatTheyDo() throws InterruptedException {
        PoolSpec direct = PoolSpec.parse(LincheckEngineTest.class.getName() + "#direct", List.of());
        List<String> two = List.of("throwing-task", "shutdown-against-stop");
        List<Check> checks = run(direct, new RunOptions(List.of(), null, two, Shard.WHOLE, false, dir));

        // No task is left to interrupt, so one race never meets its situation.
        assertEquals(
                List.of(Verdict.INCONCLUSIVE, Verdict.SAMPLED),
                checks.stream()
                        .map(Check::verdict)
                        .sorted(Comparator.comparing(Verdict::name))
                        .toList(),
                checks::toString);
    }

    public static ExecutorService direct() {
        return new ThreadPoolExecutor(0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>()) {
            @Override
            public void execute(Runnable task) {
                task.run();
            }
        };
    }

    public static ExecutorService right(int core, int max, int queue) {
        return new ThreadPoolExecutor(core, max, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(queue));
    }

    public static ExecutorService fatal() {
        Runtime.getRuntime().halt(7);
        return null;
    }

    private List<Check> runWithNoTime(Shard shard) throws InterruptedException {
        return run(PoolSpec.POOLPROOF, new RunOptions(List.of(), Duration.ZERO, List.of(), shard, false, dir));
    }

    private static List<String> names(List<Check> checks) {
        return checks.stream().map(Check::name).toList();
    }

    private static List<Check> run(PoolSpec pool, RunOptions options) throws InterruptedException {
        List<Check> checks = Collections.synchronizedList(new ArrayList<>());
        new LincheckEngine(pool).run(options, checks::add);
        return checks;
    }
}
