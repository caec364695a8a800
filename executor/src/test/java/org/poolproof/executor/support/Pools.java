package org.poolproof.executor.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Stops the pools of a test when it ends, and checks that each terminates. */
public final class Pools implements AfterEachCallback {
    private static final Queue<ExecutorService> TRACKED = new ConcurrentLinkedQueue<>();

    public static <T extends ExecutorService> T track(T pool) {
        TRACKED.add(pool);
        return pool;
    }

    /** Shuts the pool down gracefully, and fails unless it terminates. */
    public static void finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        assertTerminates(pool);
    }

    public static void assertTerminates(ExecutorService pool) throws InterruptedException {
        assertTrue(pool.awaitTermination(Await.SECONDS, TimeUnit.SECONDS), () -> "never terminated: " + pool);
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        TRACKED.forEach(ExecutorService::shutdownNow);
        for (ExecutorService pool = TRACKED.poll(); pool != null; pool = TRACKED.poll()) {
            assertTerminates(pool);
        }
    }
}
