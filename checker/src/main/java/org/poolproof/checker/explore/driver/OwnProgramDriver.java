package org.poolproof.checker.explore.driver;

import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.programs.OwnProgram;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/** Runs an {@link OwnProgram}. */
public final class OwnProgramDriver extends Program implements OwnProgram.Harness {
    /** What the driver is given. */
    public record Chosen(OwnProgram program) {}

    private static final int NO_LIMIT = -1;

    private @Nullable Runnable finalCheck;
    private int allocationsLeft = NO_LIMIT;
    private boolean timeRunsOut;
    private long clock;
    private HeapSupply heap = new HeapSupply(0);

    @Override
    public void setUp() {
        attempt(() -> Vm.given(Chosen.class).program().setUp(this));
    }

    private void attempt(OwnProgram.Body body) {
        try {
            body.run();
        } catch (Throwable failure) {
            uncaught(failure);
        }
    }

    @Override
    public void thread(OwnProgram.Body body) {
        new Caller(body).start();
    }

    @Override
    public void atEnd(Runnable check) {
        finalCheck = check;
    }

    @Override
    @Ghost
    public void pass(long nanos) {
        clock += nanos;
    }

    @Override
    public void letTimeRunOut() {
        timeRunsOut = true;
    }

    @Override
    public void letAnAllocationFail() {
        Vm.watchAllocations();
        heap = new HeapSupply(1);
    }

    @Override
    public void limitAllocations(int most) {
        Vm.watchAllocations();
        allocationsLeft = most;
    }

    @Override
    public void allocating() {
        if (allocationsLeft != NO_LIMIT && allocationsLeft-- == 0) {
            Vm.fail(AS_DOCUMENTED, "a few calls allocate without end");
        }
        heap.allocating();
    }

    @Override
    public int threadStarting(Thread thread) {
        return thread instanceof Caller ? Marks.ACTOR : 0;
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        for (int mark : marks) {
            if (mark == Marks.ACTOR) {
                Vm.fail("terminates", "a caller waits for ever");
            }
        }
        if (finalCheck != null) {
            attempt(finalCheck::run);
        }
    }

    @Override
    public void uncaught(Throwable failure) {
        if (failure instanceof OwnProgram.Broken broken) {
            Vm.fail(broken.promise, "%s", failure.getMessage());
        }
        Vm.fail(AS_DOCUMENTED, "a call throws an unexpected %s", failure);
    }

    @Override
    public boolean waitMustEnd() {
        return timeRunsOut;
    }

    @Override
    public void timedOut(long nanos) {
        clock += nanos;
    }

    @Override
    public long nanoTime() {
        return clock;
    }

    private final class Caller extends Thread {
        private final OwnProgram.Body body;

        Caller(OwnProgram.Body body) {
            this.body = body;
        }

        @Override
        public void run() {
            attempt(body);
        }
    }
}
