package org.poolproof.explorer.driver;

import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Inspect;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/** The rules of an ordinary program: no thread dies of an exception, and every thread that is no daemon ends. */
public abstract class OrdinaryProgram extends Program {
    static final String ALLOWED_OUTCOMES = "allowed-outcomes";
    private static final String NO_EXCEPTION = "no-exception";
    private static final String NO_DEADLOCK = "no-deadlock";
    private static final String ENDS = "ends";

    private static final int DAEMON = 1;
    private static final int MAX_CAUSES = 5;

    abstract void run() throws Throwable;

    @Override
    public final void setUp() {
        try {
            run();
        } catch (Throwable failure) {
            dying(failure);
        }
    }

    @Override
    public int threadStarting(Thread thread) {
        return thread.isDaemon() ? DAEMON : 0;
    }

    @Override
    @Ghost
    public void dying(Throwable failure) {
        StringBuilder text = new StringBuilder(Inspect.describe(failure, failure.getMessage()));
        Throwable cause = failure.getCause();
        for (int i = 0; i < MAX_CAUSES && cause != null; i++, cause = cause.getCause()) {
            text.append(", caused by ").append(Inspect.describe(cause, cause.getMessage()));
        }
        Vm.fail(NO_EXCEPTION, "%s is not caught in %s", text.toString(), Thread.currentThread());
    }

    /** A time-out is sure to come, and the verdict says where that mattered. */
    @Override
    public boolean waitMustEnd() {
        return true;
    }

    static boolean keepsTheJvmAlive(int[] marks) {
        for (int mark : marks) {
            if (mark != DAEMON) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        if (keepsTheJvmAlive(marks)) {
            Vm.fail(NO_DEADLOCK, "no thread can go on");
        }
    }

    @Override
    public void runsForEver(int[] marks) {
        if (keepsTheJvmAlive(marks)) {
            Vm.fail(ENDS, "the program never ends, with {threads} in a loop: ");
        }
    }
}
