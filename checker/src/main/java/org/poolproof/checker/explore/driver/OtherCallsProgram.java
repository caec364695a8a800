package org.poolproof.checker.explore.driver;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Vm;

/** Our pool in a scenario with one more thread, or a worse thread factory. */
public final class OtherCallsProgram extends OurPoolProgram {
    public enum Feature {
        /** The factory once returns a thread that it has started. */
        FACTORY_STARTS,
        /** It once returns a thread whose start throws, and which runs later. */
        FACTORY_STARTS_LATE,
        HANDLER_THROWS,
        PRESTARTED,
        /** The factory returns null once the pool is made. */
        NO_MORE_THREADS,
        STATISTICS,
        PRESTART,
        /** The submitter tries to take its task back. */
        REMOVE
    }

    @Override
    ThreadPoolExecutor createPool() {
        ThreadPoolExecutor pool = super.createPool();
        pool.setThreadFactory(this::newThread);
        if (variant.has(Feature.PRESTARTED)) {
            pool.prestartAllCoreThreads();
        }
        if (variant.has(Feature.NO_MORE_THREADS)) {
            // The promise holds only while a worker lives, and a slot that will never be filled lets one time out.
            pool.setKeepAliveTime(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            pool.setThreadFactory(body -> null);
        }
        return pool;
    }

    private @Nullable Thread newThread(Runnable body) {
        if (Thread.currentThread() instanceof Unlucky caller && !caller.cheated) {
            caller.cheated = true;
            Refused refused = new Refused(body);
            if (variant.has(Feature.FACTORY_STARTS)) {
                refused.startAnyway();
            } else {
                caller.toStartLater = refused;
            }
            return refused;
        }
        Thread thread = threads.newThread(body);
        if (thread != null && variant.has(Feature.HANDLER_THROWS)) {
            thread.setUncaughtExceptionHandler((dying, failure) -> {
                uncaught(failure);
                throw new IllegalStateException();
            });
        }
        return thread;
    }

    @Override
    void startCallers() {
        if (variant.has(Feature.REMOVE)) {
            new Remover().start();
        } else {
            super.startCallers();
        }
        if (variant.has(Feature.FACTORY_STARTS) || variant.has(Feature.FACTORY_STARTS_LATE)) {
            new Unlucky().start();
        }
        if (variant.has(Feature.STATISTICS)) {
            new Statistics().start();
        }
        if (variant.has(Feature.PRESTART)) {
            new Prestart().start();
        }
    }

    /** A submitter for which the factory once returns a thread that the pool cannot start. */
    private final class Unlucky extends Actors.Actor {
        boolean cheated;

        @Nullable
        Refused toStartLater;

        @Override
        public void run() {
            Task task = new Task();
            try {
                submit(task);
            } catch (IllegalThreadStateException refusal) {
                ledger.refused(task);
            }
            if (toStartLater != null) {
                toStartLater.startAnyway();
            }
        }
    }

    /** That thread, which somebody else starts, before or after the pool's attempt. It holds no slot, so it must do nothing. */
    private static final class Refused extends Actors.Actor {
        private final Runnable body;

        Refused(Runnable body) {
            this.body = body;
        }

        @Override
        public synchronized void start() {
            throw new ThreadSupply.NoMoreThreads();
        }

        /** The pool asks only whether it is new. To tell more, the explorer would have to give up its models. */
        @Override
        public State getState() {
            return isAlive() ? State.RUNNABLE : super.getState();
        }

        void startAnyway() {
            super.start();
        }

        @Override
        public void run() {
            body.run();
        }
    }

    private final class Statistics extends Actors.Actor {
        @Override
        public void run() {
            int most = Math.max(ours().getLargestPoolSize(), Math.max(ours().getPoolSize(), ours().getActiveCount()));
            if (most > sizes.max) {
                Vm.fail("within-bound", "the statistics show %s workers, past the maximum", most);
            }
            if (ours().getCompletedTaskCount() > scenario.submitters()) {
                Vm.fail("one-fate", "the statistics count a task as completed twice");
            }
        }
    }

    private final class Prestart extends Actors.Actor {
        @Override
        public void run() {
            ours().prestartCoreThread();
            ledger.callReturned();
        }
    }

    private final class Remover extends Actors.Actor {
        @Override
        public void run() {
            Task task = new Task();
            if (submit(task) && ours().remove(task)) {
                ledger.removed(task);
            }
            ledger.callReturned();
        }
    }
}
