package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.RunnableScheduledFuture;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;
import org.poolproof.core.protocol.Attempt;
import org.poolproof.core.protocol.Protocol;

/**
 * Applies a scheduled pool's three policies: which tasks stay in the queue, and which go back into it.
 *
 * <p>Four things can race: a shutdown, a change of policy, a cancellation, and a periodic task's return to the queue.
 * Each makes its own write and then looks at the others', so whichever comes last clears the task away.
 */
final class Scheduler {
    final TimerQueue timers;
    private final Protocol protocol;
    private final TaskCounters counters;

    volatile boolean removesOnCancel;
    volatile boolean keepsDelayed = true;
    volatile boolean keepsPeriodic;

    Scheduler(TimerQueue timers, Protocol protocol, TaskCounters counters) {
        this.timers = timers;
        this.protocol = protocol;
        this.counters = counters;
    }

    private boolean isShutdown() {
        return Ctl.runStateOf(protocol.word()) != Ctl.RUNNING;
    }

    private boolean mayRepeat() {
        int state = Ctl.runStateOf(protocol.word());
        return state == Ctl.RUNNING || (state == Ctl.SHUTDOWN && keepsPeriodic);
    }

    /** Cancels a task that a worker has just taken, if a shutdown has ruled it out. */
    void cancelIfRuledOut(ScheduledTask<?> task) {
        if (task.barred || (task.isPeriodic() && !mayRepeat())) {
            task.abandon();
        }
    }

    /** Queues a periodic task for its next run, or ends its future. */
    void queueAgain(ScheduledTask<?> task, RunState latest) {
        task.returnedBy = Thread.currentThread();
        boolean queued;
        try {
            queued = mayRepeat() && protocol.enqueue(task, latest) == Attempt.SUCCEEDED;
        } catch (Throwable failure) {
            task.fail(failure);
            throw failure;
        }
        if (queued) {
            recheck(task);
        } else {
            task.abandon();
            counters.cancelled.incrementAndGet();
        }
    }

    /** A sweep or a cancellation may have searched the queue just before the task came back to it. */
    private void recheck(ScheduledTask<?> task) {
        // STOP needs nothing: the protocol saw the task queued before it, so shutdownNow hands the task back.
        if (Ctl.runStateOf(protocol.word()) == Ctl.SHUTDOWN && !keepsPeriodic) {
            task.abandon();
        }
        if (task.isCancelled()) {
            removeIfUnwanted(task);
        }
    }

    /** Follows a cancellation. After a shutdown the task goes whatever the policy, or termination would wait for it. */
    void removeIfUnwanted(ScheduledTask<?> cancelled) {
        if (removesOnCancel || isShutdown()) {
            removeCancelled(cancelled);
        }
    }

    private void removeCancelled(Runnable entry) {
        if (timers.remove(entry)) {
            counters.cancelled.incrementAndGet();
            protocol.afterRemoval();
        }
    }

    void purge() {
        for (Runnable entry : timers.entries()) {
            if (ScheduledQueue.shown(entry).isCancelled()) {
                removeCancelled(entry);
            }
        }
    }

    /**
     * Once the pool is shut down, clears away the cancelled tasks and those that the policies rule out. It must follow
     * the change of state: a task that is queued too late for it is then taken back by its submitter.
     */
    void sweep() {
        if (!isShutdown()) {
            return;
        }
        for (Runnable entry : timers.entries()) {
            RunnableScheduledFuture<?> shown = ScheduledQueue.shown(entry);
            if (shown.isCancelled()) {
                removeCancelled(entry);
            } else if (!outlivesShutdown(shown)) {
                ruleOut(entry);
            }
        }
    }

    /** A one-off task that is due is like any queued task of a plain pool, which a shutdown lets run. */
    private boolean outlivesShutdown(RunnableScheduledFuture<?> task) {
        if (task.isPeriodic()) {
            return keepsPeriodic;
        }
        return keepsDelayed || task.getDelay(NANOSECONDS) <= 0;
    }

    /** Cancels before it removes, so that the pool cannot terminate while the future is pending. */
    private void ruleOut(Runnable entry) {
        if (!(entry instanceof ScheduledTask<?> task)) {
            ScheduledQueue.shown(entry).cancel(false);
        } else if (timers.bar(task)) {
            task.abandon();
        } else {
            // It has just fallen due, and a worker has it. To cancel it now would disown a run that is under way.
            return;
        }
        removeCancelled(entry);
    }
}
