package org.poolproof.stress.run;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.executor.ThreadPoolExecutor;

class StressEngineTest {
    /** A loaded machine may need several runs to show a rare outcome. */
    private static final int ATTEMPTS = 30;

    @TempDir
    Path folder;

    @Test
    void hangOfTheJdksPoolShowsOnRealThreads() throws InterruptedException {
        Check check = violation(PoolSpec.JDK, List.of(), "QueuedBehindAReservation");
        assertEquals(List.of("never-stranded", "terminates"), check.violated());
        assertEquals(List.of("stress", "--pool", "jdk", "--only", "QueuedBehindAReservation"), check.repeat());
        assertEquals(
                check.count(),
                check.outcomes().stream().mapToLong(Check.Outcome::count).sum());
        assertTrue(check.outcomes().stream().anyMatch(outcome -> !outcome.allowed() && outcome.count() > 0));
    }

    @Test
    void volatileMadePlainOnTheClassPathIsCaughtWithTheStackOfTheStuckActor() throws Exception {
        String name = "org/poolproof/core/protocol/Sizing.class";
        ClassNode sizing = new ClassNode();
        try (InputStream in = getClass().getClassLoader().getResourceAsStream(name)) {
            new ClassReader(in).accept(sizing, 0);
        }
        sizing.fields.forEach(field -> field.access &= ~Opcodes.ACC_VOLATILE);
        ClassWriter writer = new ClassWriter(0);
        sizing.accept(writer);
        Path classes = folder.resolve("mutant classes");
        Files.createDirectories(classes.resolve(name).getParent());
        Files.write(classes.resolve(name), writer.toByteArray());

        Check check = violation(PoolSpec.POOLPROOF, List.of(classes), "ResizeIsSeenByAPoller");
        assertEquals(List.of("within-bound"), check.violated());
        assertTrue(
                check.trace().text().contains("ResizeIsSeenByAPoller.poll"),
                check.trace().text());
    }

    @Test
    void usersPoolThatDropsATaskIsCaught() throws InterruptedException {
        Check check = violation(pool("forcesTasksIntoADeadPool"), List.of(), "ExecuteAgainstShutdownNow");
        assertTrue(check.violated().contains("one-fate"), check.toString());
    }

    @Test
    void usersPoolWithAStandardPolicyThatDropsTasksIsNotBlamed() throws InterruptedException {
        Check check = run(pool("discards"), List.of(), "ExecuteAgainstShutdownNow");
        assertNotEquals(Verdict.VIOLATED, check.verdict(), check.toString());
        assertTrue(check.count() > 0, check.toString());
        assertFalse(check.invariants().contains("terminated-once"));
    }

    @Test
    void failureOfATaskThatRanInItsSubmissionIsNoRefusal() throws InterruptedException {
        Check check = run(pool("direct"), List.of(), "ExecuteAgainstAnAbruptExit");
        assertNotEquals(Verdict.VIOLATED, check.verdict(), check.toString());
        assertTrue(check.count() > 0, check.toString());
    }

    @Test
    void factoryThatThrowsIsInconclusiveWithTheCause() throws InterruptedException {
        Check check = run(pool("fails"), List.of(), "ExecuteAgainstShutdownNow");
        assertEquals(Verdict.INCONCLUSIVE, check.verdict());
        assertTrue(check.reason().contains("no licence key"), check.reason());
    }

    public static ExecutorService forcesTasksIntoADeadPool(int core, int max, int queue) {
        return new java.util.concurrent.ThreadPoolExecutor(
                core,
                max,
                1,
                DAYS,
                new LinkedBlockingQueue<>(),
                (task, pool) -> pool.getQueue().add(task));
    }

    public static ExecutorService direct() {
        return new ThreadPoolExecutor(0, 1, 1, DAYS, new LinkedBlockingQueue<>()) {
            @Override
            public void execute(Runnable task) {
                task.run();
            }
        };
    }

    public static ExecutorService discards() {
        return new ThreadPoolExecutor(
                1, 1, 1, DAYS, new LinkedBlockingQueue<>(), new ThreadPoolExecutor.DiscardPolicy());
    }

    public static ExecutorService fails() {
        throw new IllegalStateException("no licence key");
    }

    private PoolSpec pool(String method) {
        return PoolSpec.parse(getClass().getName() + "#" + method, List.of());
    }

    private Check violation(PoolSpec pool, List<Path> classPath, String race) throws InterruptedException {
        Check check = run(pool, classPath, race);
        for (int attempt = 1; attempt < ATTEMPTS && check.verdict() != Verdict.VIOLATED; attempt++) {
            check = run(pool, classPath, race);
        }
        assertEquals(Verdict.VIOLATED, check.verdict(), check.toString());
        return check;
    }

    private Check run(PoolSpec pool, List<Path> classPath, String race) throws InterruptedException {
        RunOptions options = new RunOptions(classPath, null, List.of(race), Shard.WHOLE, true, folder);
        List<Check> checks =
                Collector.run(Layer.STRESS, new StressEngine(pool), options).checks();
        assertEquals(List.of(race), checks.stream().map(Check::name).toList());
        return checks.get(0);
    }
}
