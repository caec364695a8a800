package org.poolproof.checker.explore.driver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** Our scheduled pool. There is one clock, and it moves only when a timed wait expires, by the length of that wait. */
public final class ScheduledProgram extends OurPoolProgram {
    /** Each of the first five is a thread that schedules one task of that kind. */
    public enum Feature {
        IMMEDIATE,
        SOON,
        FAR,
        PERIODIC,
        FAR_PERIODIC,
        /** No task ends until two have begun. */
        MEET,
        PRESTARTED,
        /** Each thread goes on to cancel its task, at any later time. */
        CANCEL,
        CANCELS_ONLY_FAR,
        REMOVE_ON_CANCEL,
        DROP_DELAYED,
        KEEP_PERIODIC,
        /** A thread turns off whichever after-shutdown policy keeps the tasks. */
        CHANGE_POLICY,
        SHUTDOWN_THEN_CHANGE_POLICY
    }

    private static final long KEEP_ALIVE_NANOS = Timer.SOON / 2;

    final Timer[] timers = timers();
    private long clock;

    private Timer[] timers() {
        CountDownLatch meeting = variant.has(Feature.MEET) ? new CountDownLatch(2) : null;
        List<Timer> all = new ArrayList<>();
        for (Enum<?> feature : variant.features()) {
            switch ((Feature) feature) {
                case IMMEDIATE -> all.add(new Timer(this, 0, 0, meeting));
                case SOON -> all.add(new Timer(this, Timer.SOON, 0, meeting));
                case FAR -> all.add(new Timer(this, Timer.FAR, 0, meeting));
                case PERIODIC -> all.add(new Timer(this, 0, Timer.SOON, meeting));
                case FAR_PERIODIC -> all.add(new Timer(this, 0, Timer.FAR, meeting));
                default -> {}
            }
        }
        return all.toArray(new Timer[all.size()]);
    }

    @Override
    ScheduledThreadPoolExecutor createPool() {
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
        pool.setRemoveOnCancelPolicy(variant.has(Feature.REMOVE_ON_CANCEL));
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(!variant.has(Feature.DROP_DELAYED));
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(variant.has(Feature.KEEP_PERIODIC));
        if (variant.has(Feature.PRESTARTED)) {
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
    void startCallers() {
        for (Timer timer : timers) {
            new Scheduler(timer).start();
        }
        if (variant.has(Feature.CHANGE_POLICY) || variant.has(Feature.SHUTDOWN_THEN_CHANGE_POLICY)) {
            new PolicyChange().start();
        }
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

    private final class Scheduler extends Actors.Actor {
        private final ScheduledThreadPoolExecutor pool = scheduled();
        private final Timer timer;

        Scheduler(Timer timer) {
            this.timer = timer;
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
                if (scenario.threadFailures() + scenario.heapFailures() == 0 && !pool.isShutdown()) {
                    Vm.fail(AS_DOCUMENTED, "task %s is rejected by a pool that is running", timer.task);
                }
                timer.refuse();
                return;
            }
            ledger.accepted(timer.task, late);
            if (variant.has(Feature.CANCEL) && (timer.delay == Timer.FAR || !variant.has(Feature.CANCELS_ONLY_FAR))) {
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

    private final class PolicyChange extends Actors.Actor {
        @Override
        public void run() {
            if (variant.has(Feature.SHUTDOWN_THEN_CHANGE_POLICY)) {
                shutdown();
            }
            if (variant.has(Feature.KEEP_PERIODIC)) {
                scheduled().setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
            } else {
                scheduled().setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            }
        }
    }
}
