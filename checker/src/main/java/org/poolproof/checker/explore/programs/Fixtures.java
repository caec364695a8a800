package org.poolproof.checker.explore.programs;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;

/** The pools, threads, tasks and waits that the programs share. */
final class Fixtures {
    /** A delay that never ends. */
    static final long FAR = Long.MAX_VALUE;

    private Fixtures() {}

    static PoolBuilder sized(int core, int max) {
        return Executors.builder().threads(core, max).threadFactory(Thread::new);
    }

    /** Its workers stay out of a race until the callers are done. */
    static ThreadFactory after(CountDownLatch callers) {
        return body -> new Thread(() -> {
            await(callers);
            body.run();
        });
    }

    static void spinUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    /** Returns once the latch is open, or the thread is interrupted. */
    static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Its threads die in silence. */
    static Thread quietThread(Runnable body) {
        Thread thread = new Thread(body);
        thread.setUncaughtExceptionHandler((dying, failure) -> {});
        return thread;
    }

    @SuppressWarnings("DoNotCallSuggester") // It is a task that fails.
    static void fail() {
        throw new IllegalStateException();
    }
}
