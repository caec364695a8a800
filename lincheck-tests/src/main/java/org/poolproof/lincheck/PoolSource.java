package org.poolproof.lincheck;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;

/** Makes the pool that the races for any {@link ExecutorService} run on. */
public final class PoolSource {
    /** Ours. */
    public static final PoolSource POOLPROOF = new PoolSource(Stage::pool);

    /** The JDK's, with the race's queue and thread factory. */
    public static final PoolSource JDK = new PoolSource(PoolSource::jdkPool);

    private interface Maker {
        ExecutorService make(Stage stage, int core, int max, int queue) throws Exception;
    }

    private final Maker maker;

    private PoolSource(Maker maker) {
        this.maker = maker;
    }

    /**
     * A user's pool.
     *
     * @param method finds a static method that takes no arguments or {@code (int core, int max, int queue)}
     */
    public static PoolSource of(Callable<Method> method) {
        UserFactory factory = new UserFactory(method);
        return new PoolSource((stage, core, max, queue) -> usersPool(factory, stage.ledger, core, max, queue));
    }

    boolean isForeign() {
        return !equals(POOLPROOF) && !equals(JDK);
    }

    ExecutorService make(Stage stage, int core, int max, int queue) throws Exception {
        return stage.share(maker.make(stage, core, max, queue));
    }

    private static ExecutorService jdkPool(Stage stage, int core, int max, int queue) {
        return new java.util.concurrent.ThreadPoolExecutor(
                core, max, 1, TimeUnit.DAYS, stage.queue(queue), stage.factory(), (task, pool) -> {
                    throw new RejectedExecutionException();
                });
    }

    private static ExecutorService usersPool(UserFactory factory, Ledger ledger, int core, int max, int queue)
            throws Exception {
        ExecutorService pool;
        try {
            Object made = factory.link().create(core, max, queue);
            pool = (ExecutorService) requireNonNull(made, "it returned null");
        } catch (Exception e) {
            String sizes = "core " + core + ", max " + max + ", queue " + queue;
            ledger.require(false, null, "the method made no pool for " + sizes + ": " + e);
            throw e;
        }
        ledger.require(!pool.isShutdown(), null, "the method must make a new pool each time; this one is shut down");
        watchHandler(pool, ledger);
        return pool;
    }

    /** Tells a task that a handler has dropped from one that the pool has lost. */
    private static void watchHandler(ExecutorService pool, Ledger ledger) {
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
