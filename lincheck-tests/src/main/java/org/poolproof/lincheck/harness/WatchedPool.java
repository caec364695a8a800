package org.poolproof.lincheck.harness;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.checks.ledger.PlantedFailure;
import org.poolproof.checks.result.Invariant;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;

/** Our pool, with a termination hook that reports to the ledger. */
public final class WatchedPool extends ThreadPoolExecutor {
    /** The default handler describes the pool, and each read that it makes would be one more place to switch. */
    public static final RejectedExecutionHandler ABORT = (task, pool) -> {
        throw new RejectedExecutionException();
    };

    private final RaceLedger ledger;
    private final Flag hookThrows = new Flag();

    WatchedPool(Harness harness, int core, int max, Duration keepAlive, BlockingQueue<Runnable> queue) {
        super(core, max, keepAlive.toNanos(), TimeUnit.NANOSECONDS, queue, harness.factory(), ABORT);
        ledger = harness.ledger;
    }

    public void makeHookThrow() {
        hookThrows.set();
    }

    @Override
    protected void terminated() {
        int workers = getPoolSize();

        ledger.hookRuns();
        ledger.require(workers == 0, Invariant.TERMINATED_ONCE, "the terminated hook runs while the pool has a worker");
        ledger.require(!isTerminated(), Invariant.TERMINATED_ONCE, "the pool is terminated before its hook has ended");
        if (hookThrows.getAsBoolean()) {
            ledger.reached(Situation.THREW);
            throw new PlantedFailure();
        }
    }
}
