package org.poolproof.checker.explore.driver;

import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/**
 * Our pool, with tasks that need never end. Elsewhere a worker always comes back for the next task, which hides a task
 * that waits beside an idle worker, or for a worker that should have been started.
 */
public final class LongTasksProgram extends OurPoolProgram {
    @Override
    ExecutorService createPool() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) super.createPool();
        if (Vm.setting("noTimeOuts") != 0) {
            pool.setKeepAliveTime(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        }
        if (Vm.setting("prestarted") != 0) {
            int started = pool.prestartAllCoreThreads();
            if (started != sizes.core) {
                Vm.fail(AS_DOCUMENTED, "prestart counts %s workers for a core of %s", started, sizes.core);
            }
        }
        if (Vm.setting("occupied") != 0) {
            Task first = new Task(ledger);
            ledger.submissionBegins(first);
            pool.execute(first);
        }
        return pool;
    }

    @Override
    void startActors() {
        if (Vm.setting("inTurn") != 0) {
            new Caller(this).start();
        } else {
            super.startActors();
        }
        for (int i = 0; i < Vm.setting("awaiters"); i++) {
            new Awaiter(this).start();
        }
    }

    @Override
    public void timedOut(long nanos) {
        super.timedOut(nanos);
        if (Marks.has(Marks.TIME_IS_UP)) {
            Vm.fail(AS_DOCUMENTED, "awaitTermination waits on after its time is up");
        }
        Marks.set(Marks.TIME_IS_UP, Marks.has(Marks.AWAITS) && nanos >= Awaiter.LIMIT_NANOS);
    }

    /** Waits for termination once, whether or not the pool is shut down. */
    private static final class Awaiter extends Actors.Actor {
        static final long LIMIT_NANOS = 1000;

        Awaiter(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            Marks.set(Marks.AWAITS, true);
            try {
                returned(program.pool().awaitTermination(LIMIT_NANOS, TimeUnit.NANOSECONDS));
            } catch (InterruptedException e) {
                Vm.fail("interrupts-right", "the pool interrupts a thread that waits for its termination");
            }
        }

        @Ghost
        private void returned(boolean terminated) {
            if (terminated && !program.hasTerminated()) {
                Vm.fail("terminates", "awaitTermination returns true before the pool has terminated");
            }
            if (!terminated && !Marks.has(Marks.TIME_IS_UP)) {
                Vm.fail(AS_DOCUMENTED, "awaitTermination returns false before its time is up");
            }
        }
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        new LongTasksRules(this, marks, timersPending).judge();
    }

    /** Submits every task, and then resizes or shuts down. A resize answers only for the tasks that were queued before it. */
    private static final class Caller extends Actors.Submitter {
        Caller(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            super.run();
            if (Vm.setting("thenShutdown") != 0) {
                program.pool().shutdown();
                program.ledger.shutdownReturned(false);
            } else {
                program.resize(program.sizes.newCore, program.sizes.newMax);
                program.ledger.resizeReturned();
            }
        }
    }
}
