package org.poolproof.checker.explore.driver;

import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;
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
        return pool;
    }

    @Override
    void startActors() {
        if (Vm.setting("inTurn") != 0) {
            new Caller(this).start();
        } else {
            super.startActors();
        }
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        new LongTasksRules(this, marks, timersPending).judge();
    }

    /** Submits every task, and then resizes. A resize answers only for the tasks that were queued before it. */
    private static final class Caller extends Actors.Submitter {
        Caller(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            super.run();
            program.resize(program.sizes.newCore, program.sizes.newMax);
            program.ledger.resizeReturned();
        }
    }
}
