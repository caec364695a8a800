package org.poolproof.stress.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.ledger.Fate;

/** A task that records what became of it. Get one from a {@link Rig}. */
public final class RacedTask extends Fate {
    private final Rig<?> rig;
    private final Runnable body;
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile @Nullable Thread thread;
    private volatile int turn = Integer.MAX_VALUE;

    volatile boolean periodic;
    volatile @Nullable Future<?> future;

    RacedTask(Rig<?> rig, Runnable body) {
        super("of a race");
        this.rig = rig;
        this.body = body;
    }

    @Override
    public void run() {
        turn = rig.nextTurn();
        thread = Thread.currentThread();
        rig.ledger.begins(this);
        try {
            body.run();
        } finally {
            rig.taskEnds(this);
            over.countDown();
        }
    }

    /** Sleeps for a moment or until the task has ended, which leaves the caller's processor to the worker. */
    void napUntilEnded() {
        try {
            boolean unused = over.await(20, MILLISECONDS);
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

    /** For a sample with no fault: one of {@code ran}, {@code rejected}, {@code handed back} and {@code cancelled}. */
    public String fate() {
        if (isRefused()) {
            return "rejected";
        }
        // One that is owed, and yet not lost, came back in a wrapper.
        if (rig.ledger.timesTakenOut(this) > 0 || rig.ledger.isOwed(this)) {
            return "handed back";
        }
        Future<?> own = future;
        return own != null && own.isCancelled() ? "cancelled" : "ran";
    }

    /** Cancels the future of a scheduled task, and says whether that succeeded. */
    public boolean cancel() {
        Future<?> own = future;
        return own != null && own.cancel(false);
    }

    @Override
    protected boolean isDone() {
        Future<?> own = future;
        return own == null ? hasBegun() : own.isDone();
    }

    @Override
    protected boolean goesBy(Runnable entry) {
        return entry == this || entry == future;
    }

    @Override
    protected boolean isPeriodic() {
        return periodic;
    }
}
