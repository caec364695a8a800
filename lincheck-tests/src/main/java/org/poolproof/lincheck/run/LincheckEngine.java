package org.poolproof.lincheck.run;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.lincheck.LincheckChecks;
import org.poolproof.lincheck.meter.LincheckCheck;

/** Runs the Lincheck checks that apply to a pool. Lincheck runs one thread at a time, so two JVMs share the checks. */
public final class LincheckEngine implements Engine {
    private static final int MOST_LANES = 2;

    /** A JVM takes as long to warm up as several quick checks. */
    private static final int FEWEST_QUICK_CHECKS_IN_A_LANE = 4;

    private final PoolSpec pool;

    public LincheckEngine(PoolSpec pool) {
        this.pool = pool;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        Duration budget = options.budget();
        Deadline deadline = Deadline.after(budget);
        List<LincheckCheck> checks = options.select(LincheckChecks.of(pool), LincheckCheck::name);
        if (checks.isEmpty()) {
            return;
        }
        noteLimits(results);
        ChildLane.Run run = new ChildLane.Run(pool, options, results, deadline, new AtomicBoolean());
        int worthwhile = budget == null ? Math.max(1, checks.size() / FEWEST_QUICK_CHECKS_IN_A_LANE) : checks.size();
        int count =
                Math.min(worthwhile, Math.min(MOST_LANES, Runtime.getRuntime().availableProcessors()));
        runTogether(IntStream.rangeClosed(1, count)
                .mapToObj(lane -> new ChildLane(run, "lincheck-" + lane, new Shard(lane, count).partOf(checks)))
                .toList());
    }

    private void noteLimits(Results results) {
        if (pool.equals(PoolSpec.POOLPROOF)) {
            return;
        }
        if (!pool.isService()) {
            results.note(
                    "Left out, as the method returns a plain Executor: the races with a shutdown, so interrupts and termination are not checked.");
        }
        results.note("Only the races that need nothing but " + (pool.isService() ? "ExecutorService" : "Executor")
                + " ran. No time passes under Lincheck, so no"
                + " keep-alive time ran out, and no thread failed to start."
                + (pool.takesSizes() ? "" : " Every race ran with the pool's own sizes."));
        results.note("Lincheck does not switch threads inside the JDK's queues, FutureTask or scheduled pool, and is"
                + " made to in its ThreadPoolExecutor. A pass is a sample of schedules with few switches; explore"
                + " tries them all.");
    }

    private static void runTogether(List<ChildLane> lanes) throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<ChildLane> lane : threads.invokeAll(lanes)) {
                lane.get();
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(String.valueOf(e.getCause()), e);
        } finally {
            // An interrupted lane ends its child, and no child may outlive this call.
            threads.shutdownNow();
            threads.awaitTermination(1, TimeUnit.MINUTES);
        }
    }
}
