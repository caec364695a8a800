package org.poolproof.checker.explore.driver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/**
 * Our scheduled pool. Each setting named after a kind of task says how many threads schedule one such task. There is
 * one clock, and it moves only when a timed wait expires, by the length of that wait.
 */
public final class ScheduledProgram extends PoolProgram {
    private static final long KEEP_ALIVE_NANOS = 1;

    final Timer[] timers = timers();
    private long clock;

    private Timer[] timers() {
        CountDownLatch meeting = Vm.setting("meet") != 0 ? new CountDownLatch(2) : null;
        String[] kinds = {"immediate", "soon", "far", "periodic", "farPeriodic"};
        long[] delays = {0, Timer.SOON, Timer.FAR, 0, 0};
        long[] periods = {0, 0, 0, Timer.SOON, Timer.FAR};
        int count = 0;
        for (String kind : kinds) {
            count += Vm.setting(kind);
        }
        Timer[] all = new Timer[count];
        for (int kind = 0, next = 0; kind < kinds.length; kind++) {
            for (int i = 0; i < Vm.setting(kinds[kind]); i++) {
                all[next++] = new Timer(this, delays[kind], periods[kind], meeting);
            }
        }
        return all;
    }

    @Override
    ExecutorService createPool() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(sizes.core, threads) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable timer, RunnableScheduledFuture<V> future) {
                noteFuture((Timer) timer, future);
                return future;
            }

            @Override
            protected void terminated() {
                ledger.hookRuns();
            }
        };
        pool.setKeepAliveTime(KEEP_ALIVE_NANOS, NANOSECONDS);
        pool.allowCoreThreadTimeOut(sizes.coreTimeout);
        pool.setRemoveOnCancelPolicy(Vm.setting("removeOnCancel") != 0);
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(Vm.setting("dropDelayed") == 0);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(Vm.setting("keepPeriodic") != 0);
        if (Vm.setting("prestarted") != 0) {
            pool.prestartAllCoreThreads();
        }
        return pool;
    }

    /** The future may be handed back before {@code schedule} has returned it. */
    @Ghost
    private static void noteFuture(Timer timer, Future<?> future) {
        timer.future = future;
    }

    ScheduledThreadPoolExecutor scheduled() {
        return (ScheduledThreadPoolExecutor) pool();
    }

    @Override
    void startActors() {
        for (Timer timer : timers) {
            new Scheduler(this, timer).start();
        }
        if (Vm.setting("changePolicy") != 0 || Vm.setting("shutdownThenChangePolicy") != 0) {
            new PolicyChange(this).start();
        }
        super.startActors();
    }

    @Override
    @Ghost
    void handedBack(Object future) {
        for (Timer timer : timers) {
            if (timer.future == future) {
                timer.handBack();
                return;
            }
        }
        super.handedBack(future);
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        new ScheduledRestRules(this, marks, timersPending).judge();
    }

    @Override
    public Object[] queued() {
        Object[] queued = scheduled().getQueue().toArray();
        for (int i = 0; i < queued.length; i++) {
            for (Timer timer : timers) {
                queued[i] = timer.future == queued[i] ? timer.task : queued[i];
            }
        }
        return queued;
    }

    @Override
    public void timedOut(long nanos) {
        super.timedOut(nanos);
        clock += nanos;
    }

    @Override
    public long nanoTime() {
        return clock;
    }

    @Override
    boolean reportsHook() {
        return true;
    }

    @Override
    void resize(int core, int max) {
        scheduled().resize(core, max);
    }

    @Override
    int coreSize() {
        return scheduled().getCorePoolSize();
    }

    @Override
    int maxSize() {
        return scheduled().getMaximumPoolSize();
    }

    /** Schedules its task, and in a scenario with cancellation goes on to cancel it, at any later time. */
    private static final class Scheduler extends Actors.Actor {
        private final ScheduledThreadPoolExecutor pool;
        private final Timer timer;

        Scheduler(ScheduledProgram program, Timer timer) {
            super(program);
            this.timer = timer;
            pool = program.scheduled();
        }

        @Override
        public void run() {
            Vm.boundary();
            Vm.letter(timer.task);
            boolean late = timer.submissionBegins();
            Future<?> future;
            try {
                future = timer.period == 0
                        ? pool.schedule(timer, timer.delay, NANOSECONDS)
                        : pool.scheduleAtFixedRate(timer, timer.delay, timer.period, NANOSECONDS);
            } catch (RejectedExecutionException | OutOfMemoryError refusal) {
                if (Vm.setting("threadFailures") + Vm.setting("heapFailures") == 0 && !pool.isShutdown()) {
                    Vm.fail(AS_DOCUMENTED, "task %s is rejected by a pool that is running", timer.task);
                }
                timer.refuse();
                return;
            }
            program.ledger.accepted(timer.task, late);
            if (Vm.setting("cancel") != 0 && (timer.delay == Timer.FAR || Vm.setting("cancelsOnlyFar") == 0)) {
                Vm.boundary();
                cancelBegins();
                future.cancel(false);
            }
        }

        @Ghost
        private void cancelBegins() {
            Vm.say("cancels %s", timer.task);
            timer.cancelCalled = true;
        }
    }

    /** Turns off whichever after-shutdown policy keeps the scenario's tasks. */
    private static final class PolicyChange extends Actors.Actor {
        PolicyChange(ScheduledProgram program) {
            super(program);
        }

        @Override
        public void run() {
            ScheduledThreadPoolExecutor pool = ((ScheduledProgram) program).scheduled();
            if (Vm.setting("shutdownThenChangePolicy") != 0) {
                pool.shutdown();
                program.ledger.shutdownReturned(false);
            }
            if (Vm.setting("keepPeriodic") != 0) {
                pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
            } else {
                pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            }
        }
    }
}
