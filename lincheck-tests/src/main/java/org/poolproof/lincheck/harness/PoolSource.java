package org.poolproof.lincheck.harness;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;

/** Makes the pool that the races for any {@link ExecutorService} run on. */
public final class PoolSource {
    private final PoolSpec spec;
    private final UserFactory factory;

    /** Loads none of a user's classes until a race asks for a pool, so the checks can be listed with it. */
    public PoolSource(PoolSpec spec) {
        this.spec = spec;
        factory = new UserFactory(spec);
    }

    public ExecutorService make(Harness harness, int core, int max, int queue) throws Exception {
        return (ExecutorService) makePlain(harness, core, max, queue);
    }

    public Executor makePlain(Harness harness, int core, int max, int queue) throws Exception {
        if (spec.isUsers()) {
            return harness.share(usersPool(harness.ledger, core, max, queue));
        }
        return spec.equals(PoolSpec.JDK)
                ? harness.share(jdkPool(harness, core, max, queue))
                : harness.pool(core, max, queue);
    }

    /** With the race's queue and thread factory. */
    private static ExecutorService jdkPool(Harness harness, int core, int max, int queue) {
        return new java.util.concurrent.ThreadPoolExecutor(
                core, max, 1, TimeUnit.DAYS, harness.queue(queue), harness.factory(), (task, pool) -> {
                    throw new RejectedExecutionException();
                });
    }

    private Executor usersPool(RaceLedger ledger, int core, int max, int queue) throws Exception {
        Executor pool;
        RaceLedger.Complaint before = ledger.ifItHangs();
        ledger.expect(null, "no pool was made: the method never returns");
        try {
            Object made = factory.link().create(core, max, queue);
            pool = (Executor) requireNonNull(made, "it returned null");
        } catch (Exception e) {
            String sizes = "core " + core + ", max " + max + ", queue " + queue;
            ledger.require(false, null, "the method made no pool for " + sizes + ": " + e);
            throw e;
        }
        ledger.expect(before.promise(), before.sentence());
        ledger.require(
                !(pool instanceof ExecutorService service && service.isShutdown()),
                null,
                "the method must make a new pool each time; this one is shut down");
        watchHandler(pool, ledger);
        return pool;
    }

    /** Tells a task that a handler has dropped from one that the pool has lost. */
    private static void watchHandler(Executor pool, RaceLedger ledger) {
        if (pool instanceof java.util.concurrent.ThreadPoolExecutor jdk) {
            java.util.concurrent.RejectedExecutionHandler handler = jdk.getRejectedExecutionHandler();
            jdk.setRejectedExecutionHandler((task, from) -> {
                ledger.handlerCalled();
                handler.rejectedExecution(task, from);
            });
        } else if (pool instanceof ThreadPoolExecutor ours) {
            RejectedExecutionHandler handler = ours.getRejectedExecutionHandler();
            ours.setRejectedExecutionHandler((task, from) -> {
                ledger.handlerCalled();
                handler.rejectedExecution(task, from);
            });
        }
    }
}
