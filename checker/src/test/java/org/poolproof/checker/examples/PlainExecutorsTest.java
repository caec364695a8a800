package org.poolproof.checker.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.lincheck.run.LincheckEngine;
import org.poolproof.stress.run.StressEngine;

/** The sampling layers on a plain executor, and on a method that never makes a pool. */
public class PlainExecutorsTest {
    @TempDir
    Path folder;

    public static Executor sound() {
        return Executors.newSingleThreadExecutor();
    }

    /** Never looks at its queue again once it has found it empty, though it is still marked as running. */
    public static Executor losesAWakeUp() {
        Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
        AtomicBoolean running = new AtomicBoolean();
        return task -> {
            queue.add(task);
            if (running.compareAndSet(false, true)) {
                new Thread(() -> {
                            for (Runnable next = queue.poll(); next != null; next = queue.poll()) {
                                next.run();
                            }
                            running.set(false);
                        })
                        .start();
            }
        };
    }

    public static Executor keepsItsThread() {
        Executor inner = sound();
        return task -> inner.execute(task);
    }

    public static ExecutorService hangs() {
        while (true) {
            LockSupport.park();
        }
    }

    @Test
    void lincheckPassesASoundOneAndSaysWhatItLeftOut() throws InterruptedException {
        Collector found = run(Layer.LINCHECK, "sound", "executor-");
        assertEquals(
                List.of(Verdict.SAMPLED, Verdict.SAMPLED),
                found.checks().stream().map(Check::verdict).toList(),
                found.checks().toString());
        assertTrue(found.notes().toString().contains("plain Executor"));
    }

    @Test
    void lincheckDoesNotBlameAThreadThatStaysAlive() throws InterruptedException {
        Check check =
                run(Layer.LINCHECK, "keepsItsThread", "two-submitters").checks().get(0);
        assertEquals(List.of(), check.violated());
        assertTrue(check.count() > 0, check.toString());
    }

    @Test
    void lincheckFindsALostWakeUp() throws InterruptedException {
        List<Check> checks = run(Layer.LINCHECK, "losesAWakeUp", "executor-").checks();
        assertTrue(checks.stream().anyMatch(check -> check.violated().contains("never-stranded")), checks.toString());
    }

    @Test
    void stressRunsWhatNeedsNoShutdown() throws InterruptedException {
        Collector found = run(Layer.STRESS, "sound", "ExecuteAgainst");
        assertEquals(
                List.of("ExecuteAgainstTheLastTasksEnd"),
                found.checks().stream().map(Check::name).toList());
        Check check = found.checks().get(0);
        assertTrue(check.count() > 0 && check.violated().isEmpty(), check.toString());
        assertTrue(found.notes().toString().contains("ExecuteAgainstShutdown"));
    }

    @Test
    void aMethodThatHangsIsNoFaultOfThePool() throws InterruptedException {
        for (Check check : List.of(
                run(Layer.LINCHECK, "hangs", "pool-execute-against-stop")
                        .checks()
                        .get(0),
                run(Layer.STRESS, "hangs", "ExecuteAgainstShutdownNow").checks().get(0))) {
            assertEquals(Verdict.INCONCLUSIVE, check.verdict(), check.toString());
            assertTrue(check.reason().startsWith("no pool was made"), check.reason());
        }
    }

    private Collector run(Layer layer, String method, String only) throws InterruptedException {
        PoolSpec pool = PoolSpec.parse(getClass().getName() + "#" + method, List.of());
        return Collector.run(
                layer,
                layer == Layer.STRESS ? new StressEngine(pool) : new LincheckEngine(pool),
                new RunOptions(List.of(), null, List.of(only), Shard.WHOLE, true, folder));
    }
}
