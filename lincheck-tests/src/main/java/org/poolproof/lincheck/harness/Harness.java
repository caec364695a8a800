package org.poolproof.lincheck.harness;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.ledger.PlantedFailure;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Property;
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.lincheck.meter.Agent;

/** What the script of a race works with, for one invocation. Calls that go through it are recorded in the ledger. */
public final class Harness {
    public final RaceLedger ledger;
    public final ThreadTable table = ThreadTable.create();
    public final Waiting waiting = new Waiting(table);
    public final ScriptedThreads threads;

    /** Makes the pool shared in Lincheck's eyes, as {@link Director} does for the harness. */
    private @Nullable Object shared;

    private final Flag released = new Flag();
    private boolean seesWorkers;
    private boolean finished;

    Harness(RaceLedger ledger) {
        this.ledger = ledger;
        threads = new ScriptedThreads(ledger, table, waiting);
    }

    public <T> T share(T subject) {
        Agent.instrument(subject.getClass());
        shared = subject;
        return subject;
    }

    /** The factory for a pool whose threads the race watches. */
    public ThreadFactory factory() {
        seesWorkers = true;
        return threads;
    }

    public ModelQueue queue(int capacity) {
        return new ModelQueue(capacity, ledger, waiting);
    }

    /** Our pool, with workers that never time out. */
    public WatchedPool pool(int core, int max, int capacity) {
        return pool(core, max, queue(capacity), ModelQueue.LONG);
    }

    public WatchedPool pool(int core, int max, BlockingQueue<Runnable> queue, Duration keepAlive) {
        return share(new WatchedPool(this, core, max, keepAlive, queue));
    }

    public PoolBuilder builder(int core, int max, int capacity) {
        return Executors.builder()
                .threads(core, max)
                .queue(queue(capacity))
                .keepAlive(ModelQueue.LONG)
                .threadFactory(factory())
                .rejectionHandler(WatchedPool.ABORT);
    }

    public ScriptedTask task(String name) {
        return ledger.newTask(name, waiting, SwitchPoints::step);
    }

    /** A task that runs until the condition holds or it is interrupted. */
    public ScriptedTask taskUntil(String name, BooleanSupplier condition) {
        return ledger.newTask(name, waiting, () -> waiting.until(condition));
    }

    /** A task that runs until {@link #release}, or until it is interrupted. */
    public ScriptedTask heldTask(String name) {
        return taskUntil(name, released);
    }

    public void release() {
        released.set();
    }

    public ScriptedTask throwingTask(String name) {
        return ledger.newTask(name, waiting, () -> {
            ledger.reached(Situation.THREW);
            throw new PlantedFailure();
        });
    }

    /** Submits plain tasks with these names, in turn. */
    public void execute(Executor pool, String... names) {
        for (String name : names) {
            execute(pool, task(name));
        }
    }

    /** The same with {@link #heldTask held} tasks. */
    public void executeHeld(Executor pool, String... names) {
        for (String name : names) {
            execute(pool, heldTask(name));
        }
    }

    /** Says whether the submission returned. */
    public boolean execute(Executor pool, ScriptedTask task) {
        ledger.submissionBegins(task);
        try {
            pool.execute(task);
            ledger.submissionReturned(task);
            return true;
        } catch (RejectedExecutionException | PlantedFailure thrown) {
            ledger.submissionThrew(task, thrown);
            return false;
        }
    }

    /** Submits a task, and requires the call to throw. */
    public void requireThrows(Class<? extends RuntimeException> expected, Executor pool, String name, String what) {
        ScriptedTask task = task(name);
        ledger.submissionBegins(task);
        try {
            pool.execute(task);
            ledger.require(false, GeneralProperty.AS_DOCUMENTED, what + " returns normally");
        } catch (RuntimeException thrown) {
            ledger.submissionThrew(task, thrown);
            ledger.requireEqual(expected, thrown.getClass(), GeneralProperty.AS_DOCUMENTED, "the exception of " + what);
        }
    }

    public boolean remove(ThreadPoolExecutor pool, ScriptedTask task) {
        boolean removed = pool.remove(task);
        if (removed) {
            ledger.reached(Situation.REMOVED);
            ledger.removed(task);
        }
        return removed;
    }

    public void shutdown(ExecutorService pool) {
        ledger.tell("calls shutdown");
        pool.shutdown();

        ledger.shutdownReturned();
    }

    public List<Runnable> shutdownNow(ExecutorService pool) {
        ledger.stopBegins();
        List<Runnable> handedBack = pool.shutdownNow();
        ledger.stopReturned(handedBack);
        if (!handedBack.isEmpty()) {
            ledger.reached(Situation.HANDED_BACK);
        }
        return handedBack;
    }

    /** Runs each racer on a thread of its own, and waits for them all. */
    public void race(Runnable... racers) {
        start(racers);
        awaitRacers(Invariant.TERMINATES, "a call of the pool never returns");
    }

    public void start(Runnable... racers) {
        for (Runnable racer : racers) {
            threads.startRacer(racer);
        }
    }

    public void awaitRacers(Property promise, String otherwise) {
        await(table::haveRacersEnded, promise, otherwise);
    }

    /** Waits for a condition on the bookkeeping. If it never comes, the promise is broken. */
    public void await(BooleanSupplier condition, Property promise, String otherwise) {
        ledger.expect(promise, otherwise);
        waiting.changed();
        waiting.until(condition);
    }

    /** Waits until each worker has ended, sleeps in a {@link ModelQueue}, or runs a task that waits. */
    public void awaitRest() {
        await(table::isAtRest, Invariant.TERMINATES, "the pool never comes to rest");
    }

    /** Waits for the pool to come to rest, and then counts its threads. */
    public void requireWorkers(ThreadPoolExecutor pool, int expected, Property promise) {
        awaitRest();
        ledger.requireEqual(expected, table.liveWorkers(), promise, "the number of worker threads at rest");
        ledger.requireEqual(expected, pool.getPoolSize(), GeneralProperty.AS_DOCUMENTED, "the pool size at rest");
    }

    public void noteGrowth(ThreadPoolExecutor pool, int core) {
        if (pool.getLargestPoolSize() > core) {
            ledger.reached(Situation.GREW);
        }
    }

    /** Waits for the accepted tasks without calling the pool, since a later call might rescue them. */
    public void awaitTasks() {
        await(ledger::isSettled, Invariant.NEVER_STRANDED, "an accepted task never runs: no worker comes for it");
    }

    public void awaitTermination(ExecutorService pool) {
        try {
            boolean terminated = pool.awaitTermination(1, TimeUnit.DAYS);
            ledger.require(terminated, Invariant.TERMINATES, "awaitTermination returns false with time left");
            ledger.require(pool.isTerminated(), Invariant.TERMINATES, "awaitTermination returns before termination");
        } catch (InterruptedException e) {
            ledger.surprised(e);
        }
    }

    /** Follows every script, so that none can leave its pool unjudged. */
    void finishSharedPool() {
        if (!finished && shared instanceof ExecutorService pool) {
            finish(pool);
        }
    }

    /** Releases the tasks and lets them run, shuts the pool down if nobody has, and judges its end. */
    public void finish(ExecutorService pool) {
        finished = true;
        release();
        if (!ledger.isShutDown()) {
            awaitTasks();
            shutdown(pool);
        }
        String stuck = "the pool is shut down and never terminates";
        await(table::haveWorkersEnded, Invariant.TERMINATES, stuck);
        if (seesWorkers) {
            // Asked before awaitTermination, which would try again and hide a missed termination.
            ledger.require(
                    ledger.isSettled() || pool.isTerminated(),
                    Invariant.NEVER_STRANDED,
                    "a task is queued, no worker is left, and the pool never terminates");
            ledger.require(pool.isTerminated(), Invariant.TERMINATES, stuck);
        }
        awaitTermination(pool);
        ledger.close(pool instanceof WatchedPool);
    }

    /** Ends a script on a plain executor: lets the tasks run, and judges them. Lincheck then needs its threads to end. */
    public void finishWithoutShutdown(Executor pool) {
        finished = true;
        awaitTasks();
        ledger.judgeFates();
        ledger.expect(
                null,
                "the executor's threads outlive its tasks, and Lincheck cannot go on to another schedule; build it on a thread for each run, or try poolproof explore or stress");
        if (pool instanceof ExecutorService service) {
            service.shutdown();
        }
    }
}
