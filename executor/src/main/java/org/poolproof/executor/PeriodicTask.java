package org.poolproof.executor;

import org.jspecify.annotations.Nullable;
import org.poolproof.core.RunState;

/** A task that goes back to the queue after each run, until it fails or is cancelled. */
final class PeriodicTask extends ScheduledTask<@Nullable Void> {
    /** What the next deadline is counted from. */
    enum Repeat {
        FROM_DEADLINE,
        /** The last of the task's times that has passed, whether or not it ran for that one. */
        FROM_LATEST_DEADLINE,
        FROM_END_OF_RUN
    }

    private final Repeat repeat;
    private final long period;

    // A worker's notes on the current run.
    private @Nullable Thread worker;
    private boolean wantsNextRun;

    PeriodicTask(Scheduler scheduler, Runnable runnable, long delay, Repeat repeat, long period) {
        super(scheduler, runnable, delay);
        if (period <= 0) {
            throw new IllegalArgumentException("the time between runs must be above 0");
        }
        this.repeat = repeat;
        this.period = period;
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    Runnable beginRun() {
        worker = Thread.currentThread();
        return super.beginRun();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    public void run() {
        if (!runAndReset()) {
            return;
        }
        deadline = TimerQueue.later(startOfPeriod(), period);
        if (worker == Thread.currentThread()) {
            // Queued now, the next run could overlap this one's decorator and hooks, and be taken for its outcome.
            wantsNextRun = true;
        } else {
            // A caller or a wrapper runs the task on a thread that holds no slot in the pool.
            scheduler.queueAgain(this, RunState.RUNNING);
        }
    }

    private long startOfPeriod() {
        if (repeat == Repeat.FROM_DEADLINE) {
            return deadline;
        }
        long now = scheduler.timers.now();
        return repeat == Repeat.FROM_END_OF_RUN ? now : deadline + Math.max(0, now - deadline) / period * period;
    }

    @Override
    boolean endRun() {
        worker = null;
        if (!wantsNextRun) {
            return false;
        }
        wantsNextRun = false;
        return !shown().isDone();
    }

    @Override
    Runnable outcome() {
        return shown();
    }
}
