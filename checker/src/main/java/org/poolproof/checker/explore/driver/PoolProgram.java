package org.poolproof.checker.explore.driver;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/** A scenario on some pool, judged from outside. A subclass makes the pool and tells what its interface does not. */
public abstract class PoolProgram extends Program {
    /** Short enough for a replay to wait for, and long enough not to pass during one. */
    static final long KEEP_ALIVE_SECONDS = 5;

    final Scenario scenario = Vm.given(Scenario.class);
    final Variant variant = Vm.given(Variant.class);
    final Bounds sizes = bounds();
    final Ledger ledger = new Ledger();
    final ThreadSupply threads = new ThreadSupply();
    private final HeapSupply heap = new HeapSupply(scenario.heapFailures());
    private final WordRules wordRules = new WordRules(sizes);
    private @Nullable Executor pool;

    /** What the rules hold the pool to. It is called before the fields of a subclass are set. */
    Bounds bounds() {
        return new Bounds(scenario.core(), scenario.max(), scenario.coreTimeout(), scenario.resize());
    }

    /** Makes the pool, with {@link #threads} as its factory if it takes one. */
    abstract Executor createPool() throws Exception;

    /** The word of the pool that has just been made; null if it has none to watch. */
    @Nullable
    Word findWord() {
        return Word.of(executor());
    }

    /** Whether the pool's {@code terminated} hook calls {@link Ledger#hookRuns}. */
    boolean reportsHook() {
        return !scenario.needsOurBuilder();
    }

    /** Gives the pool new sizes, as its users would. */
    abstract void resize(int core, int max);

    abstract int coreSize();

    abstract int maxSize();

    int queueCapacity() {
        return scenario.queue();
    }

    final Executor executor() {
        return Objects.requireNonNull(pool);
    }

    final ExecutorService pool() {
        return (ExecutorService) executor();
    }

    /** The scenario's queue. */
    BlockingQueue<Runnable> createQueue() {
        if (scenario.queue() == 0) {
            return new SynchronousQueue<>();
        }
        return scenario.queue() == Integer.MAX_VALUE
                ? new LinkedBlockingQueue<>()
                : new ArrayBlockingQueue<>(scenario.queue());
    }

    @Override
    public final void setUp() throws Exception {
        if (scenario.heapFailures() > 0) {
            Vm.watchAllocations();
        }
        try {
            pool = createPool();
        } catch (RuntimeException | AssertionError e) {
            creationFailed(e);
        }
        ledger.word = findWord();
        startCallers();
        startClosers();
        threads.open();
    }

    void creationFailed(Throwable failure) {
        Vm.fail("terminates", "making the pool throws %s", failure);
    }

    void startCallers() {
        for (int i = 0; i < scenario.submitters(); i++) {
            new Actors.Submitter().start();
        }
    }

    /** Starts the threads that shut the pool down or resize it. At most one of them awaits termination. */
    void startClosers() {
        if (scenario.shutdown().graceful()) {
            new Actors.Shutdown(variant.awaits()).start();
        }
        if (scenario.shutdown().now()) {
            new Actors.ShutdownNow(variant.awaits() && !scenario.shutdown().graceful()).start();
        }
        if (scenario.resize() != null) {
            new Actors.Resize().start();
        }
    }

    /** Gives the pool a task, books the answer, and returns whether the call returned. */
    boolean submit(Task task) {
        boolean late = ledger.submissionBegins(task);
        try {
            executor().execute(task);
        } catch (RejectedExecutionException | OutOfMemoryError refusal) {
            ledger.refused(task);
            return false;
        }
        ledger.accepted(task, late);
        return true;
    }

    final void shutdown() {
        pool().shutdown();
        ledger.shutdownReturned(false);
    }

    /** Books an entry of the list that {@code shutdownNow} returned. */
    void handedBack(Object task) {
        ledger.handedBack(task);
    }

    /** Waits for the pool, as one of its users would. */
    boolean awaitTermination() throws InterruptedException {
        return pool().awaitTermination(1, TimeUnit.MINUTES);
    }

    /** Whether every thread that the pool has used is its own to end. */
    boolean ownsItsThreads() {
        return true;
    }

    /** What a task does while it runs. */
    void work(Task task) {}

    /** What a task does before it returns. */
    void finish(Task task) {
        if (Vm.choose(2) == 1) {
            throw new Task.TaskFailure();
        }
    }

    /** Asks the pool, once {@code awaitTermination} has returned true. */
    @Ghost
    void confirmTermination() {
        requireTerminated(pool().isTerminated());
    }

    @Ghost
    final void requireTerminated(boolean answer) {
        if (!answer || !hookHasRun()) {
            Vm.fail("terminates", "awaitTermination returns true before the pool has terminated");
        }
    }

    boolean hookHasRun() {
        return ledger.hookRan || !reportsHook();
    }

    @Override
    public void wordChanged(long before, long after) {
        wordRules.changed(Objects.requireNonNull(ledger.word).layout, before, after);
    }

    @Override
    public Object[] status() {
        Word word = ledger.word;
        return word == null ? new Object[0] : new Object[] {word.get(), word.layout.nameOf(word.state()), word.count()};
    }

    @Override
    public int threadStarting(Thread thread) {
        if (thread instanceof Actors.Actor) {
            return thread instanceof Actors.Waiter ? Marks.ACTOR | Marks.PAUSED : Marks.ACTOR;
        }
        threads.starting();
        countWorker(1);
        if (pool == null) {
            // A worker that is started with the pool has its slot from a change that nobody watched.
            return 1;
        }
        if (ledger.word == null) {
            return 0;
        }
        WordRules.handOver();
        return 1;
    }

    @Override
    public void allocating() {
        heap.allocating();
    }

    @Override
    public void threadEnded() {
        if (ledger.word != null) {
            WordRules.requireNoSlot();
        }
        if (!Marks.has(Marks.ACTOR)) {
            countWorker(-1);
        }
    }

    private void countWorker(int change) {
        ledger.observations.add(PoolFact.LIVE_WORKERS, change);
        if (!hasWord()) {
            ledger.observations.add(PoolFact.WORKER_COUNT, change);
        }
    }

    /** Whether {@link #findWord} is going to find one. */
    boolean hasWord() {
        return true;
    }

    @Override
    public void uncaught(Throwable failure) {
        boolean expected = failure instanceof Task.TaskFailure || failure instanceof OutOfMemoryError;
        if (!expected || Marks.has(Marks.ACTOR)) {
            Thread thread = Thread.currentThread();
            String invariant = thread instanceof Actors.Submitter ? "one-fate" : "terminates";
            Vm.fail(invariant, "the pool throws an unexpected %s in %s", failure, thread);
        }
    }

    @Override
    public void timedOut(long nanos) {
        if (!Marks.has(Marks.ACTOR) && !sizes.coreTimeout && Math.max(sizes.core, sizes.newCore) > 0) {
            Marks.set(Marks.TIMED_OUT, true);
            Marks.set(Marks.AFTER_RESIZE, ledger.resized);
        }
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        new RestRules(this, marks, timersPending).judge();
        Observations books = ledger.observations;
        if (books.keeps(PoolFact.RAN) && books.keeps(PoolFact.REJECTED) && books.keeps(PoolFact.HANDED_BACK)) {
            Vm.outcome(books.count(PoolFact.RAN) + ", " + books.count(PoolFact.REJECTED) + ", "
                    + books.count(PoolFact.HANDED_BACK));
        }
    }

    @Override
    public int[] view() {
        return ledger.observations.view(this);
    }

    /** A fact that is one number; {@link UserPool#UNKNOWN} if the pool does not tell it. */
    final int read(PoolFact fact) {
        if (pool == null) {
            throw Vm.unsupported("a conjecture on a pool that waits or chooses while it is made");
        }
        return switch (fact) {
            case RUN_STATE -> runState();
            case STATE_NAME -> ledger.word == null ? UserPool.UNKNOWN : ledger.word.state();
            case WORKER_COUNT ->
                ledger.word != null
                        ? ledger.word.count()
                        : hasWord() ? UserPool.UNKNOWN : ledger.observations.count(fact);
            case BUSY_WORKERS -> ledger.running;
            case CORE_SIZE -> coreSize();
            case MAX_SIZE -> maxSize();
            case QUEUE_CAPACITY -> queueCapacity();
            case QUEUED -> queued().length;
            default -> ledger.observations.count(fact);
        };
    }

    /** The word's, if that goes by one of our names; and else what the pool's interface says. */
    private int runState() {
        List<String> names = WordLayout.ofTheJdk().names();
        Word word = ledger.word;
        int named = word == null ? -1 : names.indexOf(word.layout.nameOf(word.state()));
        if (named >= 0) {
            return named;
        }
        return names.indexOf(
                !(pool instanceof ExecutorService service) || !service.isShutdown()
                        ? "RUNNING"
                        : service.isTerminated() ? "TERMINATED" : "SHUTDOWN");
    }
}
