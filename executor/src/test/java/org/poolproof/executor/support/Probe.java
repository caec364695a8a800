package org.poolproof.executor.support;

import java.util.concurrent.atomic.AtomicInteger;

/** A task that records its runs. */
public final class Probe implements Runnable {
    private final AtomicInteger runs = new AtomicInteger();
    private volatile Thread thread;
    private volatile boolean interrupted;

    @Override
    public void run() {
        thread = Thread.currentThread();
        interrupted = thread.isInterrupted();
        runs.incrementAndGet();
    }

    public int runs() {
        return runs.get();
    }

    /** Waits for a run, and returns its thread. */
    public Thread awaitRun() {
        Await.until(() -> runs() > 0);
        return thread;
    }

    public boolean wasInterrupted() {
        return interrupted;
    }
}
