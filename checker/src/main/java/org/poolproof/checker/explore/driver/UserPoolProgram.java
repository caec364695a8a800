package org.poolproof.checker.explore.driver;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Ghost;
import org.poolproof.checker.explore.guest.Inspect;
import org.poolproof.checker.explore.guest.Vm;

/**
 * The pool that a user's method returns. Nothing of it is replaced or wrapped: its handler, factory and hook are
 * recognised by their names as they are entered.
 *
 * <p>A task that reaches a rejection handler is the handler's to deal with. If the handler runs it or queues it, the
 * usual rules follow it. If it drops it, or drops others that it takes from the queue, that counts as rejection.
 */
public final class UserPoolProgram extends PoolProgram {
    /** The methods that {@link #entering} must hear of. */
    public static final String WATCHED = "rejectedExecution,newThread,terminated,setCorePoolSize,setMaximumPoolSize,"
            + "resize,allowCoreThreadTimeOut,poll,pollFirst,pollLast,remove,removeFirst,removeLast,drainTo,clear";

    /** An expired wait moves its thread's clock by this much, which is more than any real time limit. */
    private static final long TICK_NANOS = 1L << 54;

    private static final int TICKS_SHIFT = 24;

    private @Nullable UserPoolParts parts;
    private int slotsGivenInSetUp;

    private UserPoolParts parts() {
        return Objects.requireNonNull(parts);
    }

    @Override
    ExecutorService createPool() {
        UserPoolParts made = new UserPoolParts();
        if (Vm.setting("timeOutCore") != 0) {
            made.timeOutCore();
        }
        parts = made;
        return made.pool;
    }

    /** That is no fault of a pool, so the run ends as inconclusive. */
    @Override
    void creationFailed(Throwable failure) {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        throw (Error) failure;
    }

    @Override
    boolean reportsHook() {
        return Vm.setting("hook") != 0;
    }

    @Override
    void resize(int core, int max) {
        Object engine = parts().engines.length == 1 ? parts().engines[0] : null;
        if (engine instanceof org.poolproof.executor.ThreadPoolExecutor ours) {
            ours.resize(core, max);
        } else if (engine instanceof java.util.concurrent.ThreadPoolExecutor jdk) {
            JdkPoolProgram.resize(jdk, sizes.max, core, max);
        } else {
            throw Vm.unsupported("--resize on a pool that is not built on one ThreadPoolExecutor, the JDK's or ours");
        }
    }

    @Override
    int coreSize() {
        return parts().core();
    }

    @Override
    int maxSize() {
        return parts().max();
    }

    @Override
    public Object[] queued() {
        return parts().queued();
    }

    @Override
    void submit(Task task) {
        task.late = ledger.submissionBegins(task);
        try {
            pool().execute(task);
        } catch (RuntimeException | ThreadSupply.NoMoreThreads thrown) {
            if (!submissionThrew(task, thrown)) {
                throw thrown;
            }
            return;
        }
        submissionReturned(task);
    }

    /** Returns whether a submission may end in this way. */
    @Ghost
    private boolean submissionThrew(Task task, Throwable thrown) {
        Marks.set(Marks.HANDLING, false);
        if (isCausedBy(thrown, Task.TaskFailure.class)) {
            // The submitter was made to run a task, and has its exception.
            submissionReturned(task);
            return true;
        }
        if (task.handled || thrown instanceof RejectedExecutionException || isPlanted(thrown)) {
            ledger.refused(task);
            return true;
        }
        return false;
    }

    @Ghost
    private void submissionReturned(Task task) {
        Marks.set(Marks.HANDLING, false);
        ledger.accepted(task, task.late && !task.handled);
    }

    /** What holds no task is the pool's own business, such as a loop that drains a second queue. */
    @Override
    @Ghost
    void handedBack(Object entry) {
        Task task = Inspect.inside(entry, Task.class);
        if (task != null) {
            ledger.handedBack(task);
        }
    }

    @Override
    public void entering(String method, Object receiver, @Nullable Object argument) {
        switch (method) {
            case "rejectedExecution" -> {
                Marks.set(Marks.HANDLING, Marks.has(Marks.ACTOR));
                giveUp(argument, true);
            }
            case "newThread" -> {
                if (receiver instanceof ThreadFactory) {
                    threads.creating();
                }
            }
            case "terminated" -> {
                if (reportsHook() && receiver == parts().engines[0]) {
                    ledger.hookRuns();
                }
            }
            case "setCorePoolSize", "setMaximumPoolSize", "resize", "allowCoreThreadTimeOut" -> {
                if (receiver instanceof ExecutorService && !(Thread.currentThread() instanceof Actors.Resize)) {
                    sizes.movedByThePool = true;
                }
            }
            default -> {
                if (Marks.has(Marks.HANDLING) && receiver instanceof Queue<?>) {
                    giveUp(argument instanceof Runnable ? argument : null, false);
                }
            }
        }
    }

    /** A handler now has {@code entry}; or, if that is null, whatever it finds in the queue. */
    private void giveUp(@Nullable Object entry, boolean announce) {
        Task task = entry == null ? null : Inspect.inside(entry, Task.class);
        if (task == null) {
            ledger.evicts = true;
            return;
        }
        ledger.handled(task);
        if (announce) {
            Vm.say("gives %s to the rejection handler", task);
        }
    }

    /** In a pool with a word, a thread that is started without a slot is no worker, and is judged like a caller. */
    @Override
    public int threadStarting(Thread thread) {
        if (thread instanceof Actors.Actor || !Vm.hasWord()) {
            return super.threadStarting(thread);
        }
        if (parts == null ? Inspect.slotsReserved() > slotsGivenInSetUp : Marks.slots() > 0) {
            if (parts == null) {
                slotsGivenInSetUp++;
            }
            return super.threadStarting(thread);
        }
        threads.starting();
        return Marks.ACTOR | Marks.PAUSED;
    }

    @Override
    public void uncaught(Throwable failure) {
        if (Thread.currentThread() instanceof Actors.Actor || !isPlanted(failure)) {
            super.uncaught(failure);
        }
    }

    private static boolean isPlanted(Throwable failure) {
        return isCausedBy(failure, Task.TaskFailure.class) || isCausedBy(failure, ThreadSupply.NoMoreThreads.class);
    }

    private static boolean isCausedBy(@Nullable Throwable failure, Class<?> kind) {
        return failure != null && (kind.isInstance(failure) || isCausedBy(failure.getCause(), kind));
    }

    /**
     * A submitter that waits for a limited time does go on. So does a worker that polls for a shutdown, in a pool that is
     * not of the kind that interrupts its idle workers. A keep-alive time is never relied on.
     */
    @Override
    public boolean waitMustEnd() {
        if (Marks.has(Marks.ACTOR)) {
            return Thread.currentThread() instanceof Actors.Submitter;
        }
        return !Vm.hasWord() && ledger.closed;
    }

    @Override
    public void timedOut(long nanos) {
        super.timedOut(nanos);
        if (Marks.has(Marks.READ_CLOCK) && !Inspect.calledBy("java/util/concurrent/ThreadPoolExecutor")) {
            Vm.setMark(Vm.mark() + (1 << TICKS_SHIFT));
        }
    }

    /** Only the waiting loops of the libraries get a time. To a user's code, it could be any. */
    @Override
    public long nanoTime() {
        if (Inspect.calledBy("org/poolproof/executor/WaitingRoom")) {
            return OurPoolProgram.timeOfABlockingSubmit(TICK_NANOS);
        }
        if (!Inspect.calledBy("org/poolproof/executor/") && !Inspect.calledBy("java/util/concurrent/")) {
            return super.nanoTime();
        }
        Marks.set(Marks.READ_CLOCK, true);
        return (Vm.mark() >>> TICKS_SHIFT) * TICK_NANOS;
    }
}
