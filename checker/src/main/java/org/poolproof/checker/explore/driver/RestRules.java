package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Vm;

/** The invariants of a state in which no thread has to move. A timed wait need not expire, so none may be relied on. */
final class RestRules {
    private final PoolProgram program;
    private final Ledger ledger;
    private final boolean timersPending;
    private int workers;
    private int workersWithoutOneSlot;
    private int stuckActors;
    private int awaiters;

    RestRules(PoolProgram program, int[] marks, boolean timersPending) {
        this.program = program;
        this.timersPending = timersPending;
        ledger = program.ledger;
        for (int mark : marks) {
            if ((mark & Marks.ACTOR) == 0) {
                workers++;
                workersWithoutOneSlot += (mark & Marks.SLOTS) == 1 ? 0 : 1;
            } else if ((mark & Marks.AWAITS) != 0) {
                awaiters++;
            } else if ((mark & Marks.PAUSED) == 0) {
                stuckActors++;
            }
        }
    }

    void judge() {
        if (ledger.unsettled > 0) {
            judgeTasks();
        }
        if (ledger.closed) {
            judgeTermination();
        }
        judgeThreads();
    }

    int workers() {
        return workers;
    }

    boolean hasStuckActors() {
        return stuckActors > 0;
    }

    void judgeAwaiters() {
        if (awaiters > 0 && program.pool().isTerminated()) {
            Vm.fail("terminates", "the pool has terminated, but a thread that waits in it is never woken");
        }
        if (awaiters > 0 && !timersPending) {
            Vm.fail("terminates", "awaitTermination waits without its time limit");
        }
    }

    void judgeThreads() {
        if (stuckActors > 0) {
            Vm.fail("terminates", "a call of the pool never returns, or only when its time is up");
        }
        if (ledger.word != null && workersWithoutOneSlot > 0) {
            Vm.fail("count-exact", "a worker waits for tasks without holding exactly one slot");
        }
        if (ledger.resized) {
            judgeSurplus();
        }
    }

    private void judgeTasks() {
        if (ledger.running > 0 && program instanceof UserPoolProgram) {
            Vm.fail("terminates", "a task that submits another never gets out of that call");
        }
        Object[] queued = program.queued();
        if (queued.length == 0) {
            if (stuckActors == 0 && !ledger.restWasDropped()) {
                Vm.fail("one-fate", "an accepted task is lost: it is not run, rejected, handed back or queued");
            }
            return;
        }
        String nobody = workers == 0 ? "no worker is left" : "every worker sleeps";
        if (ledger.closed && !program.pool().isTerminated()) {
            Vm.fail(
                    "never-stranded,terminates",
                    "task %s is queued, %s, and the pool never terminates",
                    queued[0],
                    nobody);
        }
        if (ledger.closed) {
            Vm.fail("never-stranded", "task %s is queued in a pool that has terminated", queued[0]);
        }
        Vm.fail("never-stranded", "task %s is queued, and %s", queued[0], nobody);
    }

    void judgeTermination() {
        if (!program.pool().isTerminated()) {
            Vm.fail(
                    "terminates",
                    "the pool is shut down, %s, and it never terminates",
                    workers == 0 ? "no worker is left" : "a worker sleeps on");
        }
        if (!program.hookHasRun()) {
            Vm.fail("terminated-once", "the pool has terminated without running its hook");
        }
        if (workers > 0 && program.ownsItsThreads()) {
            Vm.fail("terminates", "the pool has terminated, but one of its threads never ends");
        }
        if (stuckActors > 0) {
            Vm.fail("terminates", "the pool has terminated, but a thread that waits in it is never woken");
        }
    }

    private void judgeSurplus() {
        Bounds sizes = program.sizes;
        if (workers > sizes.newMax) {
            Vm.fail("within-bound", "%s workers stay after a resize to at most %s", workers, sizes.newMax);
        }
        if (workers > sizes.newCore && !timersPending) {
            Vm.fail(
                    "within-bound",
                    "%s idle workers wait for ever after a resize to a core of %s",
                    workers,
                    sizes.newCore);
        }
    }
}
