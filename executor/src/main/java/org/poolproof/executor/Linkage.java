package org.poolproof.executor;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.poolproof.core.Ctl;
import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;
import org.poolproof.core.protocol.Attempt;

/**
 * Loading a class, initialising it and linking a call all allocate, and a class whose initialiser has failed is lost for
 * good. So what a pool needs while it holds a slot or a task is first used here, before there is a pool.
 */
final class Linkage {
    private Linkage() {}

    @SuppressWarnings("ReturnValueIgnored") // Naming a class or a constant is what loads it.
    static void prepare() {
        List.of(Attempt.SUCCEEDED, Reservation.RESERVED, RunState.RUNNING, TimerQueue.Waiter.WORKER, Thread.State.NEW);
        List.of(PeriodicTask.Repeat.FROM_DEADLINE, ScheduledTask.class);
        List.of(Ctl.class, DecoratedTask.class, Future.class, FutureTask.class, Math.class, Thread.class);
        List.of(InterruptedException.class, OutOfMemoryError.class, System.class, Throwable.class);
        LockSupport.unpark(null);
        // Each way in which a future ends.
        Runnable nothing = () -> {};
        new PoolTask<>(nothing, "").run();
        new PoolTask<>(nothing, "").fail(new IllegalStateException());
        PoolTask<String> dropped = new PoolTask<>(nothing, "");
        dropped.abandon();
        dropped.claimCount();
    }
}
