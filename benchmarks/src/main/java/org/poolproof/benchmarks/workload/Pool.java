package org.poolproof.benchmarks.workload;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/** A running pool, and the way to stop it. */
record Pool(Executor executor, AutoCloseable stopper) {
    static Pool of(ExecutorService service) {
        return new Pool(service, service::shutdownNow);
    }

    /** Reads the gauges that a metrics library reads. */
    long readStatistics() {
        if (executor instanceof org.poolproof.executor.ThreadPoolExecutor ours) {
            return ours.getCompletedTaskCount()
                    + ours.getPoolSize()
                    + ours.getActiveCount()
                    + ours.getQueue().size();
        }
        if (executor instanceof java.util.concurrent.ThreadPoolExecutor jdk) {
            return jdk.getCompletedTaskCount()
                    + jdk.getPoolSize()
                    + jdk.getActiveCount()
                    + jdk.getQueue().size();
        }
        throw new UnsupportedOperationException("statistics are read only from a ThreadPoolExecutor");
    }

    void stop() throws Exception {
        stopper.close();
    }
}
