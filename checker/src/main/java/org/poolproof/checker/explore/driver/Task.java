package org.poolproof.checker.explore.driver;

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

    /** Its one fate so far, in words; the ledger's to write. */
    String fate = Ledger.NO_FATE;

    /** Whether a user's rejection handler has had it, and so may have dropped it. */
    boolean handled;

    /** Whether it came to a user's pool after a shutdown had returned. */
    boolean late;

    /** Whether another task submitted it. */
    boolean nested;

    /** Its place in the order of submission, if a conjecture asks which task is which. */
    int number;

    Task() {
        Vm.letter(this);
    }

    @Override
    public void run() {
        PoolProgram program = (PoolProgram) Vm.program();
        program.ledger.taskBegins(this);
        Vm.boundary();
        program.work(this);
        program.ledger.taskEnds(this);
        program.finish(this);
    }
}
