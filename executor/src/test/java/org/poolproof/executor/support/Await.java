package org.poolproof.executor.support;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what must happen. The time limit only turns a hang into a failure. */
public final class Await {
    public static final long SECONDS = 30;

    private Await() {}

    /** For a fact that no latch announces, such as a pool's size. */
    public static void until(BooleanSupplier fact) {
        long start = System.nanoTime();
        while (!fact.getAsBoolean()) {
            assertTrue(System.nanoTime() - start < TimeUnit.SECONDS.toNanos(SECONDS), "it never came true");
            LockSupport.parkNanos(200_000);
        }
    }

    public static void parked(Thread thread) {
        until(() -> thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING);
    }

    public static <T> T result(Future<T> future) throws Exception {
        return future.get(SECONDS, TimeUnit.SECONDS);
    }

    public static Throwable failure(Future<?> future) {
        return assertThrows(ExecutionException.class, () -> result(future)).getCause();
    }

    /** A call that is under way on a thread of its own. */
    public static final class Call<T> extends FutureTask<T> {
        public final Thread thread = new Thread(this);

        private Call(Callable<T> body) {
            super(body);
        }
    }

    public static <T> Call<T> inBackground(Callable<T> body) {
        Call<T> call = new Call<>(body);
        call.thread.setDaemon(true);
        call.thread.start();
        return call;
    }

    public static Call<Object> runInBackground(Runnable body) {
        return inBackground(java.util.concurrent.Executors.callable(body));
    }
}
