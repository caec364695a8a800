package org.poolproof.checker.explore.driver;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** A task of a scheduled pool, with the books on its runs and on its future. */
final class Timer implements Runnable {
    /** A delay whose wait can expire, and is longer than the keep-alive time. */
    static final long SOON = 4_000_000_000L;

    /** A delay of 200 years, whose wait the explorer never lets expire. */
    static final long FAR = 200L * 365 * 86_400 * 1_000_000_000L;

    final Task task = new Task();
    final long delay;

    /** 0 for a task that runs once. A periodic one throws in its second run, if not in its first. */
    final long period;

    @Nullable
    Future<?> future;

    boolean refused;
    boolean handedBack;
    boolean cancelCalled;

    private final ScheduledProgram program;
    private final @Nullable CountDownLatch meeting;
    private long notBefore;
    private int runs;
    private boolean running;

    /** With a {@code meeting}, the task does not end until every task that shares it has begun. */
    Timer(ScheduledProgram program, long delay, long period, @Nullable CountDownLatch meeting) {
        this.program = program;
        this.delay = delay;
        this.period = period;
        this.meeting = meeting;
    }

    @Ghost
    boolean submissionBegins() {
        notBefore = program.nanoTime() + delay;
        return program.ledger.submissionBegins(task);
    }

    /** Whether its next run is too far off ever to come. */
    boolean isFar() {
        return (runs == 0 ? delay : period) == FAR;
    }

    boolean isRunning() {
        return running;
    }

    /** Whether it runs once, and has not begun to. */
    boolean isUnstartedOneOff() {
        return period == 0 && runs == 0;
    }

    @Override
    public void run() {
        boolean last = begins();
        try {
            meet();
            task.run();
        } finally {
            ends();
        }
        if (last) {
            throw new Task.TaskFailure();
        }
    }

    private void meet() {
        if (meeting != null) {
            meeting.countDown();
            try {
                meeting.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Ghost
    private boolean begins() {
        if (running) {
            Vm.fail("one-fate", "periodic task %s overlaps itself", task);
        }
        if (handedBack) {
            Vm.fail("one-fate", "task %s is handed back, and then run too", task);
        }
        if (program.nanoTime() < notBefore) {
            Vm.fail("one-fate", "task %s runs before it is due", task);
        }
        if (period != 0 && runs > 0) {
            // Each run of a periodic task has a fate of its own.
            task.fate = Ledger.NO_FATE;
            program.ledger.unsettled++;
            program.ledger.observations.moved(task, PoolFact.RAN, PoolFact.WAITING);
        }
        notBefore += period;
        running = true;
        return ++runs == 2;
    }

    @Ghost
    private void ends() {
        running = false;
    }

    @Ghost
    void refuse() {
        program.ledger.refused(task);
        refused = true;
    }

    @Ghost
    void handBack() {
        if (period == 0 || runs == 0) {
            program.ledger.handedBack(task);
        } else if (handedBack || running) {
            Vm.fail("one-fate", "periodic task %s is handed back twice, or while it runs", task);
        }
        handedBack = true;
    }
}
