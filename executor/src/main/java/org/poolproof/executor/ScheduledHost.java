package org.poolproof.executor;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.RunState;
import org.poolproof.executor.TimerQueue.Waiter;

/** The host of a scheduled pool. Its workers take the timer queue's entries, and queue periodic tasks again. */
final class ScheduledHost extends PoolHost {
    private final ScheduledThreadPoolExecutor pool;
    private final TimerQueue timers;

    ScheduledHost(ScheduledThreadPoolExecutor pool, ScheduledQueue queue) {
        super(pool, queue, pool.counters, null, pool.options);
        this.pool = pool;
        timers = queue.timers;
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(timers.await(Waiter.WORKER, TimerQueue.NEVER));
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        return timers.await(Waiter.WORKER, keepAliveNanos);
    }

    @Override
    public void run(Runnable entry) {
        if (entry instanceof ScheduledTask<?> task) {
            pool.scheduler.cancelIfRuledOut(task);
            run(task.shown(), task.beginRun(), task);
        } else {
            super.run(entry);
        }
    }

    @Override
    long waitOf(Runnable body, Runnable future, long now) {
        return future instanceof ScheduledTask<?> task && task.belongsTo(timers)
                ? timers.now() - task.dueTime()
                : super.waitOf(body, future, now);
    }

    @Override
    void settle(Runnable shown, Runnable future) {
        if (!(future instanceof ScheduledTask<?> task && task.belongsTo(timers))) {
            super.settle(shown, future);
        } else if (task.endRun()) {
            // From here on the future tells of the next run, which is another worker's to report.
            pool.scheduler.queueAgain(task, RunState.SHUTDOWN);
        } else {
            super.settle(shown, task.outcome());
        }
    }

    @Override
    public boolean takeBack(Runnable task) {
        return timers.takeBack((ScheduledTask<?>) task);
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> drained = timers.removeAll();
        for (int i = 0; i < drained.size(); i++) {
            drained.set(i, ScheduledQueue.shown(drained.get(i)));
        }
        return drained;
    }
}
