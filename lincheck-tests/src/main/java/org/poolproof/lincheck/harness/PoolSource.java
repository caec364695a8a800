package org.poolproof.lincheck.harness;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;

/** Makes the pool that the races for any {@link ExecutorService} run on. */
public final class PoolSource {
    /** Ours. */
    public static final PoolSource POOLPROOF = new PoolSource(Harness::pool, true);

    /** The JDK's, with the race's queue and thread factory. */
    public static final PoolSource JDK = new PoolSource(PoolSource::jdkPool, true);

    private interface Maker {
        Executor make(Harness harness, int core, int max, int queue) throws Exception;
    }

    private final Maker maker;

    private final boolean isService;

    private PoolSource(Maker maker, boolean isService) {
        this.isService = isService;
        this.maker = maker;
    }

    /**
     * A user's pool.
     *
     * @param method finds a static method that takes no arguments or {@code (int core, int max, int queue)}
     */
    public static PoolSource of(Callable<Method> method) {
        return of(method, true);
    }

    /** Loads none of a user's classes until a race asks for a pool, so the checks can be listed with it. */
    public static PoolSource of(PoolSpec pool) {
        return pool.isUsers() ? of(pool::loadFactory, pool.isService()) : pool.equals(PoolSpec.JDK) ? JDK : POOLPROOF;
    }

    private static PoolSource of(Callable<Method> method, boolean isService) {
        UserFactory factory = new UserFactory(method);
        return new PoolSource(
                (harness, core, max, queue) -> usersPool(factory, harness.ledger, core, max, queue), isService);
    }

    public boolean isForeign() {
        return !equals(POOLPROOF) && !equals(JDK);
    }

    public boolean isService() {
        return isService;
    }

    public ExecutorService make(Harness harness, int core, int max, int queue) throws Exception {
        return (ExecutorService) makePlain(harness, core, max, queue);
    }

    public Executor makePlain(Harness harness, int core, int max, int queue) throws Exception {
        return harness.share(maker.make(harness, core, max, queue));
    }

    private static ExecutorService jdkPool(Harness harness, int core, int max, int queue) {
        return new java.util.concurrent.ThreadPoolExecutor(
                core, max, 1, TimeUnit.DAYS, harness.queue(queue), harness.factory(), (task, pool) -> {
                    throw new RejectedExecutionException();
                });
    }

    private static Executor usersPool(UserFactory factory, RaceLedger ledger, int core, int max, int queue)
            throws Exception {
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
