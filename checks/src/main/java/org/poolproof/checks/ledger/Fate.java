package org.poolproof.checks.ledger;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A task, and what became of it. Its {@link TaskLedger} writes that. */
public abstract class Fate implements Runnable {
    final AtomicInteger begun = new AtomicInteger();
    final AtomicInteger ended = new AtomicInteger();
    final AtomicInteger removed = new AtomicInteger();

    /** Null unless the submission is under way. */
    volatile @Nullable Thread submitter;

    volatile boolean ranInSubmission;
    volatile boolean late;
    volatile boolean returned;
    volatile boolean refused;
    volatile boolean handled;

    private final String name;

    protected Fate(String name) {
        this.name = name;
    }

    public final int runs() {
        return begun.get();
    }

    public final boolean hasBegun() {
        return runs() > 0;
    }

    public final boolean hasEnded() {
        return ended.get() > 0;
    }

    /** Whether the submission returned, and no rejection handler had the task. */
    public final boolean isAccepted() {
        return returned && !handled;
    }

    public final boolean isHandled() {
        return handled;
    }

    public final boolean isRefused() {
        return refused;
    }

    /** Whether the calling thread is submitting this task, and so is no worker of the pool. */
    public final boolean isInSubmission() {
        return Thread.currentThread().equals(submitter);
    }

    /** Whether the pool has nothing more to do for the task. */
    protected boolean isDone() {
        return hasEnded();
    }

    /** Whether {@code entry}, which {@code shutdownNow} returned, shows that it is this task. */
    protected boolean goesBy(Runnable entry) {
        return equals(entry);
    }

    /** Whether the task is meant to run again and again. */
    protected boolean isPeriodic() {
        return false;
    }

    @Override
    public String toString() {
        return name;
    }
}
