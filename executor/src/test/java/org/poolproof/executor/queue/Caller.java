package org.poolproof.executor.queue;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One call of a queue, on a thread of its own. */
final class Caller<T> {
    private static final long PATIENCE_SECONDS = 60;

    final Thread thread;
    private final FutureTask<T> outcome;

    private Caller(Callable<T> call) {
        outcome = new FutureTask<>(call);
        thread = new Thread(outcome);
        thread.setDaemon(true);
        thread.start();
    }

    static <T> Caller<T> running(Callable<T> call) {
        return new Caller<>(call);
    }

    /** Starts a call that has to wait, and returns once it sleeps. */
    static <T> Caller<T> asleepIn(Callable<T> call) {
        Caller<T> caller = new Caller<>(call);
        caller.awaitState(Thread.State.WAITING, Thread.State.TIMED_WAITING);
        return caller;
    }

    void awaitState(Thread.State either, Thread.State or) {
        long start = System.nanoTime();
        for (Thread.State state; (state = thread.getState()) != either && state != or; ) {
            assertFalse(outcome.isDone(), "the call ended without waiting");
            assertTrue(System.nanoTime() - start < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS), "still " + state);
            LockSupport.parkNanos(100_000);
        }
    }

    T result() throws Exception {
        return outcome.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    void assertInterrupted() {
        assertInstanceOf(
                InterruptedException.class,
                assertThrows(ExecutionException.class, this::result).getCause());
    }

    static Callable<Boolean> putting(BlockingQueue<String> queue, String element) {
        return () -> {
            queue.put(element);
            return true;
        };
    }
}
