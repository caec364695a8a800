package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;

/** A task that runs for a while, and then returns or throws. */
final class Task implements Runnable {
    /** What a task throws. */
    static final class TaskFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** What a task of a user's pool may throw too. */
    static final class TaskError extends Error {
        private static final long serialVersionUID = 1L;
    }

    private final Ledger ledger;

    /** Its one fate so far, in words; the ledger's to write. */
    String fate = Ledger.NO_FATE;

    /** Whether a user's rejection handler has had it, and so may have dropped it. */
    boolean handled;

    /** Whether it came to a user's pool after a shutdown had returned. */
    boolean late;

    /** Whether another task submitted it. */
    boolean nested;

    Task(Ledger ledger) {
        this.ledger = ledger;
        Vm.letter(this);
    }

    @Blocking
    private static void neverEnd() {
        Vm.await(false);
    }

    @Override
    public void run() {
        ledger.taskBegins(this);
        Vm.boundary();
        if (Vm.setting("endlessTasks") != 0) {
            neverEnd();
        }
        PoolProgram program = (PoolProgram) Vm.program();
        program.work(this);
        ledger.taskEnds(this);
        program.finish(this);
    }
}
