package org.poolproof.stress.rig;

import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.infra.runners.AbstractThread;
import org.poolproof.checks.ledger.TaskLedger;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;

/**
 * One fresh pool and its tasks, watched from outside. Actors call the pool through it. The arbiter then asks for the
 * {@link #outcome}, which is one of {@link PoolFaults} if anything went wrong.
 */
public final class Rig<P extends Executor> {
    /** The system property that names the pool of a JVM's races, as {@link PoolSpec#encode} does. */
    public static final String POOL_PROPERTY = "poolproof.stress.pool";

    final TaskLedger<RacedTask> ledger = new TaskLedger<>() {
        @Override
        protected void broken(Breach breach, String sentence) {
            noteFault(PoolFaults.of(breach));
        }
    };

    private final AtomicInteger turns = new AtomicInteger();

    private final AtomicReference<@Nullable String> fault = new AtomicReference<>();
    private final AtomicReference<@Nullable Throwable> surprise = new AtomicReference<>();
    private final WatchedThreads threads = new WatchedThreads(this::noteSurprise);
    private final boolean hasHook;
    private final P pool;

    Rig(boolean hasHook, BiFunction<WatchedThreads, Runnable, P> maker) {
        this.hasHook = hasHook;
        pool = maker.apply(threads, ledger::hookRuns);
    }

    /** A pool of the kind that this JVM's races run on, whose workers do not time out. A queue of 0 is a direct hand-off. */
    public static Rig<Executor> of(int core, int max, int queue) {
        return of(core, max, queue, 3600);
    }

    /** The same with no core workers, and a keep-alive time of 0: a worker leaves once it finds the queue empty. */
    public static Rig<Executor> expiring(int max, int queue) {
        return of(0, max, queue, 0);
    }

    private static Rig<Executor> of(int core, int max, int queue, long keepAliveSeconds) {
        return new Rig<>(
                !Pools.SUBJECT.isUsers(),
                (threads, hook) -> Pools.make(core, max, queue, keepAliveSeconds, threads, hook));
    }

    /** The pool that {@code maker} makes with the given thread factory. */
    public static <P extends ExecutorService> Rig<P> around(Function<ThreadFactory, P> maker) {
        return new Rig<>(false, (threads, hook) -> maker.apply(threads));
    }

    /** Our pool, as {@code builder} describes it. */
    public static Rig<ThreadPoolExecutor> built(PoolBuilder builder) {
        return around(threads -> builder.threadFactory(threads).build());
    }

    /** Gives a pool that is below its core size this many idle workers. */
    public Rig<P> withIdleWorkers(int workers) {
        for (int i = 0; i < workers; i++) {
            executeAndAwait(task());
        }
        return this;
    }

    public P pool() {
        return pool;
    }

    public RacedTask task() {
        return task(() -> {});
    }

    public RacedTask task(Runnable body) {
        return ledger.add(new RacedTask(this, body));
    }

    /** The body of two tasks that end only once both are running. If one is left in the queue, it is stranded. */
    public Runnable rendezvous() {
        AtomicInteger running = new AtomicInteger();
        return () -> {
            running.incrementAndGet();
            expect(() -> running.get() == 2, PoolFaults.STRANDED);
        };
    }

    public void execute(RacedTask task) {
        submit(task, () -> pool.execute(task));
    }

    public void executeAndAwait(RacedTask task) {
        execute(task);
        awaitEnd(task);
    }

    /** The same for the first task of a pool, for which another actor waits. */
    public void executeFirst(RacedTask task) {
        executeAndAwait(task);
        if (task.isRefused()) {
            noteSurprise(new IllegalStateException("the pool did not accept its first task"));
            task.run();
        }
    }

    /** Submits a task that runs once by {@code call}, which returns its future. */
    public void schedule(RacedTask task, Supplier<Future<?>> call) {
        submit(task, () -> task.future = call.get());
    }

    /** Submits a task that runs again and again by {@code call}, which returns its future. */
    public void schedulePeriodic(RacedTask task, Supplier<Future<?>> call) {
        task.periodic = true;
        schedule(task, call);
    }

    private void submit(RacedTask task, Runnable call) {
        ledger.submissionBegins(task);
        try {
            call.run();
            ledger.submissionReturned(task);
        } catch (RuntimeException e) {
            ledger.submissionThrew(task, e);
            // A user's handler may refuse a task by any exception.
            if (!(e instanceof RejectedExecutionException) && !Pools.SUBJECT.isUsers()) {
                noteSurprise(e);
            }
        }
    }

    /** Waits until a task has ended, unless it was not accepted. */
    public void awaitEnd(RacedTask task) {
        if (task.isAccepted()) {
            task.napUntilEnded();
            expect(task::hasEnded, PoolFaults.STRANDED);
        }
    }

    /** Waits for {@code condition} as long as a sound pool could need. Failing that, {@code ifNever} is the outcome. */
    public void expect(BooleanSupplier condition, String ifNever) {
        Patience.await(condition, () -> ifNever, this::noteFault);
    }

    /** For a task that is running after {@code shutdownNow} has returned. */
    public void expectInterrupt() {
        Thread self = Thread.currentThread();
        boolean callerRuns = self instanceof AbstractThread;
        expect(() -> callerRuns || self.isInterrupted(), PoolFaults.NOT_INTERRUPTED);
    }

    public void shutdown() {
        service().shutdown();
        ledger.shutdownReturned();
    }

    public void shutdownNow() {
        ledger.stopBegins();
        ledger.stopReturned(service().shutdownNow());
    }

    int nextTurn() {
        return turns.incrementAndGet();
    }

    void taskEnds(RacedTask task) {
        if (task.isInSubmission()) {
            // A rejection handler has run it.
            ledger.handled(task);
        } else if (!isPlain()) {
            ledger.judgeInterrupt(task);
            if (ledger.hasHookRun() || service().isTerminated()) {
                noteFault(PoolFaults.TERMINATED_EARLY);
            }
        }
        ledger.ends(task);
    }

    private void noteFault(String outcome) {
        fault.compareAndSet(null, outcome);
    }

    private void noteSurprise(Throwable failure) {
        surprise.compareAndSet(null, failure);
    }

    /**
     * Waits for the pool to come to its end, and returns the fault that it showed, or else {@code sound}'s word for
     * what happened. If no actor shut the pool down, its tasks must first end without that help.
     *
     * @throws IllegalStateException if the pool broke no invariant but threw something unforeseen
     */
    public String outcome(Supplier<String> sound) {
        Watchdog.noteProgress();
        if (isPlain()) {
            ledger.fates().forEach(this::awaitEnd);
            ledger.judgeFates();
        } else {
            judgeService();
        }
        String found = fault.get();
        if (found == null && surprise.get() != null) {
            throw new IllegalStateException("the pool failed in a way that no outcome describes", surprise.get());
        }
        return found != null ? found : sound.get();
    }

    private void judgeService() {
        if (!ledger.isShutDown()) {
            settle(
                    () -> ledger.fates().stream().allMatch(task -> !task.isAccepted() || task.hasEnded()),
                    () -> PoolFaults.STRANDED);
            shutdown();
        }
        // Not awaitTermination: ours starts a worker for stranded tasks, which would hide them.
        settle(
                service()::isTerminated,
                () -> ledger.debt() > 0 ? PoolFaults.STRANDED_FOR_GOOD : PoolFaults.NEVER_TERMINATES);
        if (service().isTerminated()) {
            judgeTerminatedPool();
        } else {
            shutdownNow();
        }
    }

    /** Waits for {@code condition}, but not once the pool is known to have no thread that could bring it about. */
    private void settle(BooleanSupplier condition, Supplier<String> ifNever) {
        boolean knowsThreads = !Pools.SUBJECT.isUsers();
        Patience.await(() -> condition.getAsBoolean() || (knowsThreads && threads.areGone()), ifNever, this::noteFault);
        if (fault.get() == null && !condition.getAsBoolean()) {
            noteFault(ifNever.get());
        }
    }

    private void judgeTerminatedPool() {
        // The last worker may still be on its way out, with an exception.
        expect(threads::areGone, PoolFaults.NEVER_TERMINATES);
        ledger.close(hasHook);
        if (ledger.debt() < 0) {
            // A wrapper came back, and every task has some other fate.
            noteFault(PoolFaults.TWO_FATES);
        }
    }

    /** Submits by {@code submit}, or as near to it as a plain executor allows. */
    public <T> Future<T> call(Callable<T> body) {
        if (!isPlain()) {
            return service().submit(body);
        }
        FutureTask<T> future = new FutureTask<>(body);
        pool.execute(future);
        return future;
    }

    private static boolean isPlain() {
        return !Pools.SUBJECT.isService();
    }

    /** The pool, for a race whose scope rules out a plain executor. */
    public ExecutorService service() {
        return (ExecutorService) pool;
    }
}
