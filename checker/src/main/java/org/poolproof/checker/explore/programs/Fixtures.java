package org.poolproof.checker.explore.programs;

import java.lang.reflect.Field;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.poolproof.core.protocol.Protocol;
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;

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

    /** It ends at once, so that its worker keeps a slot and does nothing. */
    static Thread idleThread(Runnable body) {
        return new Thread(() -> {});
    }

    static Protocol protocolOf(ThreadPoolExecutor pool) throws ReflectiveOperationException {
        return (Protocol) read(ThreadPoolExecutor.class, "protocol", pool);
    }

    private static Object read(Class<?> owner, String name, Object holder) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(holder);
    }

    /** Follows fields that no method shows, and that the objects' own classes declare. */
    static Object follow(Object start, String... names) throws ReflectiveOperationException {
        Object holder = start;
        for (String name : names) {
            holder = read(holder.getClass(), name, holder);
        }
        return holder;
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
