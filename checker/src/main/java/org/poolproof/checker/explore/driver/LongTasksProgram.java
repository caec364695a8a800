package org.poolproof.checker.explore.driver;

import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.Collections;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/**
 * Our pool, with tasks that need never end. Elsewhere a worker always comes back for the next task, which hides a task
 * that waits beside an idle worker, or for a worker that should have been started.
 */
public final class LongTasksProgram extends OurPoolProgram {
    public enum Feature {
        /** One thread submits every task, and then resizes. A resize answers only for the tasks that were queued before it. */
        IN_TURN,
        /** That thread shuts the pool down instead. */
        THEN_SHUTDOWN,
        PRESTARTED,
        NO_TIME_OUTS,
        /** The pool starts with a task. */
        OCCUPIED,
        /** No task ends. */
        ENDLESS_TASKS,
        /** A thread waits for termination once, whether or not the pool is shut down. */
        AWAITERS
    }

    @Override
    ThreadPoolExecutor createPool() {
        ledger.countsEnds = true;
        ThreadPoolExecutor pool = super.createPool();
        if (variant.has(Feature.NO_TIME_OUTS)) {
            pool.setKeepAliveTime(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        }
        if (variant.has(Feature.PRESTARTED)) {
            int started = pool.prestartAllCoreThreads();
            if (started != sizes.core) {
                Vm.fail(AS_DOCUMENTED, "prestart counts %s workers for a core of %s", started, sizes.core);
            }
        }
        if (variant.has(Feature.OCCUPIED)) {
            Task first = new Task();
            ledger.submissionBegins(first);
            pool.execute(first);
        }
        return pool;
    }

    @Override
    void startCallers() {
        if (variant.has(Feature.IN_TURN)) {
            new Caller().start();
        } else {
            super.startCallers();
        }
        for (int i = Collections.frequency(variant.features(), Feature.AWAITERS); i > 0; i--) {
            new Awaiter().start();
        }
    }

    @Override
    void startClosers() {
        if (!variant.has(Feature.IN_TURN)) {
            super.startClosers();
        }
    }

    @Override
    void work(Task task) {
        if (variant.has(Feature.ENDLESS_TASKS)) {
            neverEnd();
        }
        Vm.optional();
    }

    @Blocking
    private static void neverEnd() {
        Vm.await(false);
    }

    @Override
    public void timedOut(long nanos) {
        super.timedOut(nanos);
        if (Marks.has(Marks.TIME_IS_UP)) {
            Vm.fail(AS_DOCUMENTED, "awaitTermination waits on after its time is up");
        }
        Marks.set(Marks.TIME_IS_UP, Marks.has(Marks.AWAITS) && nanos >= Awaiter.LIMIT_NANOS);
    }

    private static final class Awaiter extends Actors.Actor {
        static final long LIMIT_NANOS = 1000;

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
            if (terminated) {
                program.confirmTermination();
            }
            if (!terminated && !Marks.has(Marks.TIME_IS_UP)) {
                Vm.fail(AS_DOCUMENTED, "awaitTermination returns false before its time is up");
            }
        }
    }

    private final class Caller extends Actors.Submitter {
        @Override
        public void run() {
            super.run();
            if (variant.has(Feature.THEN_SHUTDOWN)) {
                shutdown();
            } else {
                resize(sizes.newCore, sizes.newMax);
                ledger.resizeReturned();
            }
        }
    }

    /** Every thread is asleep or inside a task. */
    @Override
    public void atRest(int[] marks, boolean timersPending) {
        RestRules rest = new RestRules(this, marks, timersPending);
        Object[] queued = queued();
        if (ledger.running == 0) {
            rest.judge();
        } else {
            if (queued.length > 0) {
                judgeWaitingTasks(queued, rest.workers());
            }
            boolean isFull = queued.length == scenario.queue() && ledger.running >= maxSize();
            if (rest.hasStuckActors() && (!isFull || ours().isShutdown())) {
                Vm.fail(AS_DOCUMENTED, "a call sleeps on, though the pool has room or is shut down");
            }
        }
        rest.judgeAwaiters();
        judgeStatistics(rest.workers(), ledger.ended);
    }

    private void judgeWaitingTasks(Object[] queued, int workers) {
        if (workers > ledger.running) {
            Vm.fail("never-stranded", "task %s is queued beside a sleeping worker", queued[0]);
        }
        if (ours().isShutdown()) {
            return;
        }
        if (scenario.growFirst() && workers < maxSize()) {
            Vm.fail("never-stranded", "task %s is queued, and a pool that grows first starts no worker", queued[0]);
        }
        boolean resizedLast = variant.has(Feature.IN_TURN) && ledger.resized;
        if (resizedLast && queued.length == scenario.queue() && workers < maxSize()) {
            Vm.fail(AS_DOCUMENTED, "task %s waits in a full queue, and a larger maximum starts no worker", queued[0]);
        }
        if (workers < coreSize()) {
            Vm.fail(AS_DOCUMENTED, "task %s is queued, and the pool stays below its core size", queued[0]);
        }
    }

    private void judgeStatistics(int workers, int ran) {
        require("the pool size", ours().getPoolSize(), workers);
        require("the active count", ours().getActiveCount(), ledger.running);
        require("the completed count", ours().getCompletedTaskCount(), ran);
        int largest = ours().getLargestPoolSize();
        if (largest < Math.max(workers, Math.min(1, ran))) {
            Vm.fail(AS_DOCUMENTED, "the largest size is %s, though the pool has had more workers", largest);
        }
        int most = scenario.queue() != Scenario.UNBOUNDED || scenario.growFirst()
                ? Math.max(sizes.max, sizes.newMax)
                : Math.max(1, Math.max(sizes.core, sizes.newCore));
        if (largest > most) {
            Vm.fail(AS_DOCUMENTED, "the largest size is %s, though the pool needed at most %s", largest, most);
        }
    }

    private static void require(String statistic, long shown, long real) {
        if (shown != real) {
            Vm.fail(AS_DOCUMENTED, "at rest, %s is %s instead of %s", statistic, (int) shown, (int) real);
        }
    }
}
