package org.poolproof.explorer.driver;

import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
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

    /** Calls the user's code by reflection, so that what it throws can be told from a failure of the driver's own. */
    abstract void run() throws ReflectiveOperationException, InterruptedException;

    @Override
    public final void setUp() throws ReflectiveOperationException, InterruptedException {
        try {
            run();
        } catch (InvocationTargetException thrown) {
            dying(Objects.requireNonNull(thrown.getCause()));
        } catch (ExceptionInInitializerError | AssertionError ofAnInitialiser) {
            dying(ofAnInitialiser);
        }
    }

    @Override
    public int threadStarting(Thread thread) {
        return thread.isDaemon() ? DAEMON : 0;
    }

    @Override
    @Ghost
    public void dying(Throwable failure) {
        if (failure.getClass().getName().equals("org.opentest4j.TestAbortedException")) {
            throw Vm.unsupported("a test whose assumption does not hold, " + Inspect.describe(failure, null));
        }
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
