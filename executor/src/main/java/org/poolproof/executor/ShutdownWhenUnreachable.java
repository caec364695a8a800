package org.poolproof.executor;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.concurrent.ExecutorService;

/** Shuts a pool down once nobody can reach the handle through which it is used. */
final class ShutdownWhenUnreachable implements Runnable {
    private static final Cleaner CLEANER = Cleaner.create();

    /**
     * A pool with workers is kept alive by them, and one without needs no shutdown. A strong reference would keep a
     * terminated pool for ever if its thread factory led back to the handle.
     */
    private final WeakReference<ExecutorService> pool;

    private ShutdownWhenUnreachable(ExecutorService pool) {
        this.pool = new WeakReference<>(pool);
    }

    static void watch(Object handle, ExecutorService pool) {
        CLEANER.register(handle, new ShutdownWhenUnreachable(pool));
    }

    @Override
    public void run() {
        ExecutorService forgotten = pool.get();
        if (forgotten != null) {
            forgotten.shutdown();
        }
    }
}
