package org.poolproof.checker.explore.driver;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The running JDK's {@code ThreadPoolExecutor}. */
public class JdkPoolProgram extends PoolProgram {
    @Override
    ExecutorService createPool() throws Exception {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(
                        sizes.core, sizes.max, KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, createQueue(), threads) {
                    @Override
                    protected void terminated() {
                        ledger.hookRuns();
                    }
                };
        pool.allowCoreThreadTimeOut(sizes.coreTimeout);
        return pool;
    }

    private ThreadPoolExecutor jdk() {
        return (ThreadPoolExecutor) pool();
    }

    @Override
    void resize(int core, int max) {
        resize(jdk(), sizes.max, core, max);
    }

    /** In the order that keeps the core size at or below the maximum. */
    static void resize(ThreadPoolExecutor pool, int oldMax, int core, int max) {
        if (max >= oldMax) {
            pool.setMaximumPoolSize(max);
            pool.setCorePoolSize(core);
        } else {
            try {
                pool.setCorePoolSize(core);
            } finally {
                pool.setMaximumPoolSize(max);
            }
        }
    }

    @Override
    int coreSize() {
        return jdk().getCorePoolSize();
    }

    @Override
    int maxSize() {
        return jdk().getMaximumPoolSize();
    }

    @Override
    public Object[] queued() {
        return jdk().getQueue().toArray();
    }
}
