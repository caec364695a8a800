package org.poolproof.checker.explore.driver;

import java.util.Arrays;
import java.util.concurrent.Future;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.explorer.guest.Vm;

/**
 * The invariants of a scheduled pool in which no thread has to move. Unlike a plain pool it may rely on a timed wait,
 * so futures and termination are judged once no wait is left to expire.
 */
final class ScheduledRestRules {
    private final ScheduledProgram program;
    private final ScheduledThreadPoolExecutor pool;
    private final RestRules common;
    private final boolean timersPending;

    ScheduledRestRules(ScheduledProgram program, int[] marks, boolean timersPending) {
        this.program = program;
        this.timersPending = timersPending;
        pool = program.scheduled();
        common = new RestRules(program, marks, timersPending);
    }

    void judge() {
        if (!timersPending || pool.isTerminated()) {
            boolean someTaskMayStay = false;
            for (Timer timer : program.timers) {
                someTaskMayStay |= rightlyStays(timer);
            }
            if (program.ledger.closed && !someTaskMayStay) {
                common.judgeTermination();
            }
        }
        common.judgeThreads();
    }

    /** Fails unless the task's future has ended, is out of the pool's hands, or waits with good reason. */
    private boolean rightlyStays(Timer timer) {
        Future<?> future = timer.future;
        if (future == null || timer.refused || timer.handedBack) {
            return false;
        }
        boolean queued = Arrays.asList(program.queued()).contains(timer.task);
        if (future.isDone()) {
            judgeEnded(timer, future, queued);
            return false;
        }
        if (!queued || pool.isTerminated() || (pool.isShutdown() && !policyKeeps(timer))) {
            // A task that waits at a meeting is running; the fault is that of the task that it waits for.
            if (timer.isRunning()) {
                return true;
            }
            Vm.fail("one-fate", "the future of task %s is never completed, cancelled or handed back", timer.task);
        }
        if (!timer.isFar() || common.workers() == 0) {
            Vm.fail("never-stranded", "task %s is queued, and no worker will wake for it", timer.task);
        }
        return true;
    }

    private void judgeEnded(Timer timer, Future<?> future, boolean queued) {
        boolean ruledOut = pool.isShutdown()
                && (!policyKeeps(timer) || program.scenario.shutdown().now());
        if (future.isCancelled() && !timer.cancelCalled && !ruledOut) {
            Vm.fail("one-fate", "task %s is cancelled, though neither its owner nor a policy asked for it", timer.task);
        }
        if (!future.isCancelled() && timer.isUnstartedOneOff()) {
            Vm.fail("one-fate", "the future of task %s is completed, though the task never ran", timer.task);
        }
        if (queued && pool.getRemoveOnCancelPolicy()) {
            Vm.fail("one-fate", "task %s is cancelled, and stays queued despite remove-on-cancel", timer.task);
        }
    }

    private boolean policyKeeps(Timer timer) {
        return timer.period == 0
                ? pool.getExecuteExistingDelayedTasksAfterShutdownPolicy()
                : pool.getContinueExistingPeriodicTasksAfterShutdownPolicy();
    }
}
