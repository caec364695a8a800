package org.poolproof.executor.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds each thread that runs it until the test opens it, or the thread is interrupted. */
public final class Gate implements Runnable {
    private final Semaphore arrivals = new Semaphore(0);
    private final CountDownLatch open = new CountDownLatch(1);
    private final AtomicInteger interrupts = new AtomicInteger();

    @Override
    public void run() {
        arrivals.release();
        try {
            // No time limit: a gate that opened by itself could let a test pass.
            open.await();
        } catch (InterruptedException e) {
            interrupts.incrementAndGet();
        }
    }

    /** Waits for this many further threads to arrive. */
    public void awaitArrivals(int threads) throws InterruptedException {
        assertTrue(arrivals.tryAcquire(threads, Await.SECONDS, TimeUnit.SECONDS), "too few threads reached the gate");
    }

    public void open() {
        open.countDown();
    }

    public int interrupts() {
        return interrupts.get();
    }

    /** A task that passes the gate and then throws. */
    public Runnable thenThrow(RuntimeException failure) {
        return () -> {
            run();
            throw failure;
        };
    }
}
