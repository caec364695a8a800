package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.FAR;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.Fixtures.spinUntil;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireTerminated;
import static org.poolproof.checker.explore.programs.OwnProgram.requireThrows;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ScheduledThreadPoolExecutor;

/** The scheduled pool's policies and time-outs, and the calls that users make on its queue. */
public enum TimerPaths implements OwnProgram {
    POLICIES_OF_A_RUNNING_POOL,
    A_DUE_TIMER_OUTLIVES_SHUTDOWN,
    A_TIMER_FALLS_DUE_IN_THE_SWEEP,
    A_PERIODIC_TASK_MEETS_THE_SWEEP,
    A_PERIODIC_TASK_ON_A_FULL_HEAP,
    FUTURES_PUT_IN_THE_QUEUE,
    THE_ENDS_OF_THE_CLOCK,
    A_CALLER_WAITS_AT_THE_QUEUE,
    AN_INTERRUPTED_LEADER,
    ONE_WORKER_STAYS_FOR_A_TIMER,
    THE_LAST_TIMER_IS_CANCELLED;

    @Override
    public void setUp(Harness harness) {
        harness.pass(this == THE_ENDS_OF_THE_CLOCK ? Long.MAX_VALUE / 2 : 0);
        ScheduledThreadPoolExecutor pool = builder().buildScheduled();
        switch (this) {
            case POLICIES_OF_A_RUNNING_POOL -> aRunningPool(pool);
            case A_DUE_TIMER_OUTLIVES_SHUTDOWN, A_TIMER_FALLS_DUE_IN_THE_SWEEP -> dropDelayed(pool, harness);
            case A_PERIODIC_TASK_MEETS_THE_SWEEP -> periodicAgainstTheSweep(pool, harness);
            case A_PERIODIC_TASK_ON_A_FULL_HEAP -> periodicOnAFullHeap(pool, harness);
            case FUTURES_PUT_IN_THE_QUEUE -> strangers(pool, harness);
            case THE_ENDS_OF_THE_CLOCK -> endsOfTheClock(pool, harness);
            case A_CALLER_WAITS_AT_THE_QUEUE -> aCallerWaits(pool.getQueue(), harness);
            case AN_INTERRUPTED_LEADER -> anInterruptedLeader(pool, harness);
            case ONE_WORKER_STAYS_FOR_A_TIMER, THE_LAST_TIMER_IS_CANCELLED -> overtime(pool, harness);
        }
    }

    private PoolBuilder builder() {
        return switch (this) {
            case ONE_WORKER_STAYS_FOR_A_TIMER ->
                sized(2, 2).keepAlive(Duration.ofNanos(1)).coreTimeOut();
            case THE_LAST_TIMER_IS_CANCELLED ->
                sized(0, 1).keepAlive(Duration.ofNanos(1)).removeOnCancel();
            default -> sized(1, 1).threadFactory(Fixtures::quietThread);
        };
    }

    private static void aRunningPool(ScheduledThreadPoolExecutor pool) {
        ScheduledFuture<?> far = pool.schedule(() -> {}, FAR, NANOSECONDS);
        pool.schedule(() -> {}, FAR, NANOSECONDS).cancel(false);
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        require(!far.isDone() && pool.getQueue().size() == 2, "a running pool drops a timer");
    }

    private void dropDelayed(ScheduledThreadPoolExecutor pool, Harness harness) {
        boolean due = this == A_DUE_TIMER_OUTLIVES_SHUTDOWN;
        Note ran = new Note();
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        ScheduledFuture<?> timer = pool.schedule(ran::write, due ? 0 : 1, NANOSECONDS);
        harness.thread(pool::shutdown);
        harness.atEnd(() -> {
            requireTerminated(pool);
            require(ran.isWritten() != timer.isCancelled(), "a timer runs and is cancelled too, or neither");
            require(ran.isWritten() || !due, "a shutdown drops a timer that is due");
        });
    }

    /** The worker sets out once the state has changed, and may get to the task before the sweep does. */
    private static void periodicAgainstTheSweep(ScheduledThreadPoolExecutor pool, Harness harness) {
        pool.setThreadFactory(body -> new Thread(() -> {
            spinUntil(pool::isShutdown);
            body.run();
        }));
        Note ran = new Note();
        var unused = pool.scheduleAtFixedRate(ran::write, 0, FAR, NANOSECONDS);
        harness.thread(pool::shutdown);
        harness.atEnd(() -> require(!ran.isWritten(), "a periodic task starts after a shutdown"));
    }

    /** Its run fills the heap of timers, which must grow to take it back. */
    private static void periodicOnAFullHeap(ScheduledThreadPoolExecutor pool, Harness harness) {
        List<Runnable> others = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            others.add((Runnable) pool.schedule(() -> {}, FAR, NANOSECONDS));
        }
        Runnable last = others.get(3);
        pool.getQueue().remove(last);
        ScheduledFuture<?> periodic =
                pool.scheduleAtFixedRate(() -> pool.getQueue().add(last), 0, FAR, NANOSECONDS);
        harness.atEnd(() ->
                require(periodic.isDone() || pool.getQueue().contains(periodic), "a periodic task is left pending"));
        harness.letAnAllocationFail();
    }

    private static void strangers(ScheduledThreadPoolExecutor pool, Harness harness) {
        BlockingQueue<Runnable> queue = pool.getQueue();
        Stranger fails = new Stranger(0);
        Stranger far = new Stranger(FAR);
        Stranger removed = new Stranger(FAR);
        queue.addAll(List.of(fails, far, removed));
        var walk = queue.iterator();
        while (!walk.next().equals(removed)) {}
        require(queue.remove(removed) && !queue.contains(removed), "a future is not removed");
        // The heap is full to its last slot when the iterator looks for what has gone.
        queue.addAll(List.of(new Stranger(FAR), new Stranger(FAR)));
        walk.remove();
        require(queue.contains(fails) && queue.contains(far), "the wrong future is removed");
        pool.prestartCoreThread();
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        pool.shutdown();
        harness.atEnd(() -> {
            requireTerminated(pool);
            require(far.isCancelled() && pool.snapshot().failed() == 1, "a future in the queue has the wrong end");
        });
    }

    private static void endsOfTheClock(ScheduledThreadPoolExecutor pool, Harness harness) {
        BlockingQueue<Runnable> queue = pool.getQueue();
        harness.pass(1);
        ScheduledFuture<?> far = pool.schedule(() -> {}, FAR, NANOSECONDS);
        ScheduledFuture<?> soon = pool.schedule(() -> {}, 10, NANOSECONDS);
        List<Runnable> due = new ArrayList<>();
        require(queue.drainTo(due, 2) == 0, "a timer is due too soon");
        harness.pass(10);
        require(queue.drainTo(due, 2) == 1 && due.equals(List.of(soon)), "the wrong timers are due");
        require(!queue.remove(soon) && queue.remove(far), "remove gives the wrong answer");
    }

    private static void aCallerWaits(BlockingQueue<Runnable> queue, Harness harness) {
        harness.letTimeRunOut();
        harness.thread(() -> {
            require(queue.poll(5, NANOSECONDS) == null && System.nanoTime() == 5, "a poll waits for the wrong time");
            queue.add(new Stranger(3));
            require(queue.poll(1, NANOSECONDS) == null && System.nanoTime() == 6, "a poll waits past its time");
            require(queue.poll(5, NANOSECONDS) != null && System.nanoTime() == 8, "a poll misses a timer");
            queue.add(new Stranger(0));
            Thread.currentThread().interrupt();
            requireThrows(InterruptedException.class, queue::take, "a take by an interrupted thread");
        });
    }

    /** Whichever of the two leads, the timer must reach the one that is not interrupted. */
    private static void anInterruptedLeader(ScheduledThreadPoolExecutor pool, Harness harness) {
        BlockingQueue<Runnable> queue = pool.getQueue();
        queue.add(new Stranger(1));
        Thread leaves = new Thread(() -> {
            try {
                queue.add(queue.take());
            } catch (InterruptedException expected) {
                // It may have been the leader.
            }
        });
        leaves.start();
        harness.letTimeRunOut();
        harness.thread(queue::take);
        harness.thread(leaves::interrupt);
    }

    /** A worker stays past its keep-alive time only for a timer that no other worker watches. */
    private void overtime(ScheduledThreadPoolExecutor pool, Harness harness) {
        boolean cancels = this == THE_LAST_TIMER_IS_CANCELLED;
        ScheduledFuture<?> far = pool.schedule(() -> {}, FAR, NANOSECONDS);
        pool.prestartCoreThread();
        harness.letTimeRunOut();
        harness.limitTime(4, "a worker wakes again and again for a timer that is far off");
        if (cancels) {
            harness.thread(() -> {
                require(pool.getQueue().poll(1, NANOSECONDS) == null, "a timer is due too soon");
                far.cancel(false);
            });
        }
        harness.atEnd(() ->
                require(pool.getPoolSize() == (cancels ? 0 : 1), "the wrong number of workers stay for the timers"));
    }

    /** A future that the pool did not make. It fails if it is run. */
    private static final class Stranger extends FutureTask<String> implements RunnableScheduledFuture<String> {
        private final long delay;

        Stranger(long delay) {
            super(Fixtures::fail, "");
            this.delay = delay;
        }

        @Override
        public boolean isPeriodic() {
            return false;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(delay, NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(delay, other.getDelay(NANOSECONDS));
        }
    }
}
