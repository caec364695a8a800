package org.poolproof.stress.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A task that records what became of it. Get one from a {@link Rig}. */
public final class RacedTask implements Runnable {
    private final Rig<?> rig;
    private final Runnable body;
    private final AtomicInteger runs = new AtomicInteger();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable Thread thread;
    private volatile int turn = Integer.MAX_VALUE;

    volatile @Nullable Thread submitter;
    volatile boolean accepted;
    volatile boolean rejected;
    volatile boolean periodic;
    volatile @Nullable Future<?> future;

    /** Written by the arbiter alone. */
    int timesHandedBack;

    RacedTask(Rig<?> rig, Runnable body) {
        this.rig = rig;
        this.body = body;
    }

    @Override
    public void run() {
        turn = rig.nextTurn();
        thread = Thread.currentThread();
        runs.incrementAndGet();
        try {
            body.run();
        } finally {
            if (isOnWorker()) {
                rig.checkRunningTask();
            }
            ended.countDown();
        }
    }

    /** False if a rejection handler has run the task on the thread that submitted it. */
    boolean isOnWorker() {
        return thread != submitter;
    }

    public int runs() {
        return runs.get();
    }

    public boolean hasEnded() {
        return ended.getCount() == 0;
    }

    /** Sleeps for a moment or until the task has ended, which leaves the caller's processor to the worker. */
    void napUntilEnded() {
        try {
            boolean unused = ended.await(20, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public boolean startedBefore(RacedTask other) {
        return turn < other.turn;
    }

    public boolean sharedAThreadWith(RacedTask other) {
        return thread == other.thread;
    }

    /** One of {@code ran}, {@code rejected}, {@code handed back} and {@code cancelled}. */
    public String fate() {
        if (rejected) {
            return "rejected";
        }
        if (timesHandedBack > 0) {
            return "handed back";
        }
        return isCancelled() ? "cancelled" : "ran";
    }

    /** Cancels the future of a scheduled task, and says whether that succeeded. */
    public boolean cancel() {
        Future<?> own = future;
        return own != null && own.cancel(false);
    }

    private boolean isCancelled() {
        Future<?> own = future;
        return own != null && own.isCancelled();
    }

    /** Whether the pool accepted the task and still owes it a fate. */
    boolean isOwed() {
        Future<?> own = future;
        return accepted && timesHandedBack == 0 && (own == null ? runs() == 0 : !own.isDone());
    }

    boolean hasTwoFates() {
        return (periodic ? 0 : runs()) + timesHandedBack + (rejected ? 1 : 0) > 1;
    }
}
