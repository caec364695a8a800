package org.poolproof.checker.explore.driver;

import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.Objects;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Vm;

/** What holds of our pool when every thread is asleep or inside a task. */
final class LongTasksRules {
    private final LongTasksProgram program;
    private final ThreadPoolExecutor pool;
    private final RestRules common;
    private final int workers;
    private final int running;
    private final Object[] queued;

    LongTasksRules(LongTasksProgram program, int[] marks, boolean timersPending) {
        this.program = program;
        pool = (ThreadPoolExecutor) program.pool();
        common = new RestRules(program, marks, timersPending);
        workers = common.workers();
        running = program.ledger.running;
        queued = program.queued();
    }

    void judge() {
        if (running == 0) {
            common.judge();
        } else {
            judgeWaitingTasks();
            judgeWaitingCallers();
        }
        common.judgeAwaiters();
        judgeStatistics();
    }

    private void judgeWaitingTasks() {
        if (queued.length == 0) {
            return;
        }
        if (workers > running) {
            Vm.fail("never-stranded", "task %s is queued beside a sleeping worker", queued[0]);
        }
        if (pool.isShutdown()) {
            return;
        }
        if (Vm.setting("growFirst") != 0 && workers < program.maxSize()) {
            Vm.fail("never-stranded", "task %s is queued, and a pool that grows first starts no worker", queued[0]);
        }
        boolean resizedLast = Vm.setting("inTurn") != 0 && program.ledger.resized;
        if (resizedLast && queued.length == program.sizes.queue && workers < program.maxSize()) {
            Vm.fail(AS_DOCUMENTED, "task %s waits in a full queue, and a larger maximum starts no worker", queued[0]);
        }
        if (workers < program.coreSize()) {
            Vm.fail(AS_DOCUMENTED, "task %s is queued, and the pool stays below its core size", queued[0]);
        }
    }

    private void judgeWaitingCallers() {
        boolean isFull = queued.length == program.sizes.queue && running >= program.maxSize();
        if (common.hasStuckActors() && (!isFull || pool.isShutdown())) {
            Vm.fail(AS_DOCUMENTED, "a call sleeps on, though the pool has room or is shut down");
        }
    }

    private void judgeStatistics() {
        require("the pool size", pool.getPoolSize(), workers);
        require("the active count", pool.getActiveCount(), running);
        require("the completed count", pool.getCompletedTaskCount(), headcount().ran);
        int largest = pool.getLargestPoolSize();
        if (largest < Math.max(workers, Math.min(1, headcount().ran))) {
            Vm.fail(AS_DOCUMENTED, "the largest size is %s, though the pool has had more workers", largest);
        }
        boolean mayPassTheCore = program.sizes.queue != Integer.MAX_VALUE || Vm.setting("growFirst") != 0;
        int most = mayPassTheCore
                ? Math.max(program.sizes.max, program.sizes.newMax)
                : Math.max(1, Math.max(program.sizes.core, program.sizes.newCore));
        if (largest > most) {
            Vm.fail("within-bound", "the pool has had %s workers, though it needed at most %s", largest, most);
        }
    }

    private Headcount headcount() {
        return Objects.requireNonNull(program.ledger.headcount);
    }

    private static void require(String statistic, long shown, long real) {
        if (shown != real) {
            Vm.fail(AS_DOCUMENTED, "at rest, %s is %s instead of %s", statistic, (int) shown, (int) real);
        }
    }
}
