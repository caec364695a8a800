package org.poolproof.checker.explore.driver;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Vm;

/** Our pool in a scenario with one more thread, or a worse thread factory, as one setting says. */
public final class OtherCallsProgram extends OurPoolProgram {
    @Override
    ExecutorService createPool() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) super.createPool();
        pool.setThreadFactory(this::newThread);
        if (Vm.setting("prestarted") != 0) {
            pool.prestartAllCoreThreads();
        }
        if (Vm.setting("noMoreThreads") != 0) {
            // The promise holds only while a worker lives, and a slot that will never be filled lets one time out.
            pool.setKeepAliveTime(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            pool.setThreadFactory(body -> null);
        }
        return pool;
    }

    private @Nullable Thread newThread(Runnable body) {
        if (Thread.currentThread() instanceof Unlucky caller && !caller.cheated) {
            caller.cheated = true;
            Refused refused = new Refused(this, body);
            if (Vm.setting("factoryStarts") != 0) {
                refused.startAnyway();
            } else {
                caller.toStartLater = refused;
            }
            return refused;
        }
        Thread thread = threads.newThread(body);
        if (thread != null && Vm.setting("handlerThrows") != 0) {
            thread.setUncaughtExceptionHandler((dying, failure) -> {
                uncaught(failure);
                throw new IllegalStateException();
            });
        }
        return thread;
    }

    @Override
    void startActors() {
        super.startActors();
        if (Vm.setting("factoryStarts") != 0 || Vm.setting("factoryStartsLate") != 0) {
            new Unlucky(this).start();
        }
        if (Vm.setting("statistics") != 0) {
            new Statistics(this).start();
        }
        if (Vm.setting("prestart") != 0) {
            new Prestart(this).start();
        }
        if (Vm.setting("remove") != 0) {
            new Remover(this).start();
        }
    }

    private abstract static class Caller extends Actors.Actor {
        Caller(PoolProgram program) {
            super(program);
        }

        final ThreadPoolExecutor pool() {
            return (ThreadPoolExecutor) program.pool();
        }

        /** Returns whether the pool took it. */
        final boolean submit(Task task) {
            boolean late = program.ledger.submissionBegins(task);
            try {
                pool().execute(task);
            } catch (RejectedExecutionException | IllegalThreadStateException | OutOfMemoryError refusal) {
                program.ledger.refused(task);
                return false;
            }
            program.ledger.accepted(task, late);
            return true;
        }
    }

    /** A submitter for which the factory once returns a thread that the pool cannot start. */
    private static final class Unlucky extends Caller {
        boolean cheated;

        @Nullable
        Refused toStartLater;

        Unlucky(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            submit(new Task(program.ledger));
            if (toStartLater != null) {
                toStartLater.startAnyway();
            }
        }
    }

    /** That thread, which somebody else starts, before or after the pool's attempt. It holds no slot, so it must do nothing. */
    private static final class Refused extends Actors.Actor {
        private final Runnable body;

        Refused(PoolProgram program, Runnable body) {
            super(program);
            this.body = body;
        }

        @Override
        public synchronized void start() {
            throw new ThreadSupply.NoMoreThreads();
        }

        void startAnyway() {
            super.start();
        }

        @Override
        public void run() {
            body.run();
        }
    }

    private static final class Statistics extends Caller {
        Statistics(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            int most = Math.max(pool().getLargestPoolSize(), Math.max(pool().getPoolSize(), pool().getActiveCount()));
            if (most > program.sizes.max) {
                Vm.fail("within-bound", "the statistics show %s workers, past the maximum", most);
            }
            if (pool().getCompletedTaskCount() > Vm.setting("submitters")) {
                Vm.fail("one-fate", "the statistics count a task as completed twice");
            }
        }
    }

    private static final class Prestart extends Caller {
        Prestart(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            pool().prestartCoreThread();
            program.ledger.callReturned();
        }
    }

    private static final class Remover extends Caller {
        Remover(PoolProgram program) {
            super(program);
        }

        @Override
        public void run() {
            Task task = new Task(program.ledger);
            if (submit(task) && pool().remove(task)) {
                program.ledger.removed(task);
            }
            program.ledger.callReturned();
        }
    }
}
