package org.poolproof.checker.explore.driver;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Inspect;
import org.poolproof.explorer.guest.Items;
import org.poolproof.explorer.guest.Vm;

/**
 * The pool that a user's method returns. Nothing of it is replaced or wrapped: its handler, factory and hook are
 * recognised by their names as they are entered.
 *
 * <p>A task that reaches a rejection handler is the handler's to deal with. If the handler runs it or queues it, the
 * usual rules follow it. If it drops it, or drops others that it takes from the queue, that counts as rejection.
 */
public final class UserPoolProgram extends PoolProgram {
    public enum Feature {
        /** Each task submits another. */
        NESTS,
        /** One more thread waits for termination. */
        ONLOOKER,
        /** A task need never end. */
        LONG_TASKS
    }

    private static final String[] RESIZES = {"setCorePoolSize", "setMaximumPoolSize", "resize", "allowCoreThreadTimeOut"
    };
    private static final String[] TAKES = {
        "poll", "pollFirst", "pollLast", "remove", "removeFirst", "removeLast", "take"
    };
    private static final String[] PUTS = {
        "offer", "offerFirst", "offerLast", "add", "addFirst", "addLast", "put", "putFirst", "putLast"
    };
    private static final String[] OTHERS = {"rejectedExecution", "newThread", "terminated", "drainTo", "clear"};
    private static final long WAIT_NANOS = 60_000_000_000L;

    private final UserPool given = Vm.given(UserPool.class);
    private final Survey survey = Vm.given(Survey.class);
    private final int together = Vm.given(UserPool.Together.class).tasks();
    private final boolean longTasks = variant.has(Feature.LONG_TASKS);
    private @Nullable UserPoolParts parts;

    /** How many workers that hold a slot were started as the pool was made. */
    private int startedWithThePool;

    private UserPoolParts parts() {
        return Objects.requireNonNull(parts);
    }

    /** The loosest sizes where they are unknown; the check then claims neither. */
    @Override
    Bounds bounds() {
        Survey found = Vm.given(Survey.class);
        return new Bounds(
                found.hasSizes() ? found.core() : 0,
                found.hasSizes() ? found.max() : Integer.MAX_VALUE,
                scenario.coreTimeout() || found.coreTimeout(),
                scenario.resize());
    }

    @Override
    void startClosers() {
        super.startClosers();
        if (variant.has(Feature.ONLOOKER)) {
            new Actors.Waiter().start();
        }
    }

    @Override
    Executor createPool() throws Exception {
        for (String[] methods : new String[][] {RESIZES, TAKES, PUTS, OTHERS}) {
            for (String method : methods) {
                Inspect.watchCalls(method);
            }
        }
        UserPoolParts made = new UserPoolParts(given);
        if (scenario.coreTimeout()) {
            made.timeOutCore();
        }
        parts = made;
        return made.pool;
    }

    @Override
    @Nullable
    Word findWord() {
        return survey.word() ? UserPoolParts.word(given) : null;
    }

    @Override
    boolean hasWord() {
        return survey.word();
    }

    /** That is no fault of a pool, so the run ends as inconclusive. */
    @Override
    void creationFailed(Throwable failure) {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        throw (Error) failure;
    }

    /** An ordinary call, since a user's {@code isTerminated} may have to wait for a lock. */
    @Override
    void confirmTermination() {
        requireTerminated(pool().isTerminated());
    }

    /** The hook of a shared pool under a view does not run when the view terminates. */
    @Override
    boolean reportsHook() {
        return survey.hook() && ((ExecutorService) parts().engines[0]).isTerminated();
    }

    @Override
    boolean ownsItsThreads() {
        return parts().areAllShutDown();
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
    int queueCapacity() {
        return survey.queue();
    }

    @Override
    public Object[] queued() {
        return parts == null ? new Object[0] : parts.queued();
    }

    @Override
    boolean awaitTermination() throws InterruptedException {
        long start = System.nanoTime();
        boolean terminated = pool().awaitTermination(WAIT_NANOS, TimeUnit.NANOSECONDS);
        // Half of it, so that a coarse clock is no fault.
        if (!terminated && System.nanoTime() - start < WAIT_NANOS / 2) {
            Vm.fail("terminates", "awaitTermination returns false long before its time is up");
        }
        return terminated;
    }

    @Override
    void work(Task task) {
        // A caller that is made to run a task waits for it by design.
        if (longTasks && !Marks.has(Marks.ACTOR)) {
            Vm.optional();
        }
        if (variant.has(Feature.NESTS) && !task.nested) {
            Task child = new Task();
            child.nested = true;
            submit(child);
        }
    }

    @Override
    void finish(Task task) {
        boolean few = scenario.submitters() * scenario.tasks() <= UserPool.FEW_TASKS;
        switch (Vm.choose(!few ? 2 : Marks.has(Marks.ACTOR) ? 3 : 4)) {
            case 1 -> throw new Task.TaskFailure();
            case 2 -> throw new Task.TaskError();
            case 3 -> interruptSelf(task);
            default -> {}
        }
    }

    @Atomic
    private void interruptSelf(Task task) {
        ledger.taskInterruptedItself = true;
        Vm.say("%s sets its own interrupt flag", task);
        Thread.currentThread().interrupt();
    }

    @Override
    boolean submit(Task task) {
        task.late = ledger.submissionBegins(task);
        try {
            executor().execute(task);
        } catch (RuntimeException | Error thrown) {
            if (!submissionThrew(task, thrown)) {
                throw thrown;
            }
            return false;
        }
        submissionReturned(task);
        return true;
    }

    /** Returns whether a submission may end in this way. */
    @Ghost
    private boolean submissionThrew(Task task, Throwable thrown) {
        boolean handled = Marks.has(Marks.HANDLING);
        Marks.set(Marks.HANDLING, false);
        if (isOfATask(thrown)) {
            // The submitter was made to run a task, and has its exception.
            submissionReturned(task);
            return true;
        }
        if (handled || thrown instanceof RejectedExecutionException || isPlanted(thrown)) {
            ledger.refused(task);
            return true;
        }
        return false;
    }

    @Ghost
    private void submissionReturned(Task task) {
        ledger.accepted(task, task.late && !task.handled && !Marks.has(Marks.HANDLING));
        Marks.set(Marks.HANDLING, false);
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
        if (parts == null) {
            return;
        }
        if (method.equals("rejectedExecution")) {
            Marks.set(Marks.HANDLING, true);
            giveUp(argument, "gives %s to the rejection handler");
        } else if (method.equals("newThread") && receiver instanceof ThreadFactory) {
            threads.creating();
        } else if (method.equals("terminated") && survey.hook() && receiver == parts().engines[0]) {
            ledger.hookRuns();
        } else if (isAmong(method, RESIZES)
                && receiver instanceof ExecutorService
                && !(Thread.currentThread() instanceof Actors.Resize)) {
            sizes.movedByThePool = true;
        } else if (Marks.has(Marks.HANDLING) && receiver instanceof Queue<?>) {
            handlerUsesAQueue(method, argument);
        }
    }

    private void handlerUsesAQueue(String method, @Nullable Object argument) {
        if (isAmong(method, PUTS)) {
            if (argument != null && Thread.currentThread() instanceof Actors.Submitter submitter) {
                submitter.offered = Inspect.inside(argument, Task.class);
            }
        } else if (method.equals("clear") || method.equals("drainTo")) {
            for (Object task : queued()) {
                ledger.handled((Task) task);
            }
        } else if (argument instanceof Runnable) {
            giveUp(argument, "takes %s out of the queue");
        }
    }

    @Override
    public void leaving(String method, @Nullable Object result) {
        if (!Marks.has(Marks.HANDLING)) {
            return;
        }
        if (isAmong(method, TAKES) && result instanceof Runnable) {
            giveUp(result, "drops %s");
        } else if (isAmong(method, PUTS)
                && Thread.currentThread() instanceof Actors.Submitter submitter
                && submitter.offered != null) {
            if (!Boolean.FALSE.equals(result)) {
                ledger.requeued(submitter.offered);
            }
            submitter.offered = null;
        }
    }

    private static boolean isAmong(String method, String[] methods) {
        return Items.indexOf(methods, method) >= 0;
    }

    /** A handler now has {@code entry}. */
    private void giveUp(@Nullable Object entry, String words) {
        Task task = entry == null ? null : Inspect.inside(entry, Task.class);
        if (task != null) {
            ledger.handled(task);
            Vm.say(words, task);
        }
    }

    /** In a pool with a word, a thread that is started without a slot is no worker, and is judged like a caller. */
    @Override
    public int threadStarting(Thread thread) {
        if (thread instanceof Actors.Actor || !survey.word()) {
            return super.threadStarting(thread) & ~Marks.SLOTS;
        }
        if (parts == null ? isStartedByAnEngine() : Marks.slots() > 0) {
            startedWithThePool += parts == null ? 1 : 0;
            return super.threadStarting(thread);
        }
        threads.starting();
        return Marks.ACTOR | Marks.PAUSED;
    }

    /** Whether the word counts more workers than have been started. */
    private boolean isStartedByAnEngine() {
        Word word = UserPoolParts.word(given);
        return word != null && word.count() > startedWithThePool;
    }

    @Override
    public void uncaught(Throwable failure) {
        if (Thread.currentThread() instanceof Actors.Actor || !isPlanted(failure)) {
            super.uncaught(failure);
        }
    }

    private static boolean isPlanted(Throwable failure) {
        return isOfATask(failure) || isCausedBy(failure, OutOfMemoryError.class);
    }

    private static boolean isOfATask(Throwable failure) {
        return isCausedBy(failure, Task.TaskFailure.class) || isCausedBy(failure, Task.TaskError.class);
    }

    private static boolean isCausedBy(@Nullable Throwable failure, Class<?> kind) {
        return failure != null && (kind.isInstance(failure) || isCausedBy(failure.getCause(), kind));
    }

    /**
     * A submitter that waits for a limited time does go on, and so does the set-up. So does a worker that polls for a
     * shutdown, in a pool that is not of the kind that interrupts its idle workers. A scheduled pool waits for its tasks to fall due. No other pool's keep-alive time is relied on.
     */
    @Override
    public boolean waitMustEnd() {
        if (parts == null || Marks.has(Marks.ACTOR)) {
            return parts == null || Thread.currentThread() instanceof Actors.Submitter;
        }
        boolean schedules = parts().engines.length == 1 && parts().engines[0] instanceof ScheduledExecutorService;
        return schedules || Marks.has(Marks.HANDLING) || (parts().engines.length == 0 && ledger.closed);
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        if (parts == null) {
            throw Vm.unsupported("the set-up, which waits for ever");
        }
        if (ledger.running == 0 || !longTasks) {
            super.atRest(marks, timersPending);
            judgeAnswers();
            return;
        }
        judgeAnswers();
        Vm.outcome(new UserPool.Together(ledger.running).outcome());
        RestRules rest = new RestRules(this, marks, timersPending);
        if (rest.hasStuckActors() && scenario.shutdown() != Scenario.Shutdown.NONE && !ledger.closed) {
            Vm.fail("terminates", "a call that shuts the pool down waits for a task to end");
        }
        if (!ledger.restWasDropped()
                && !rest.hasStuckActors()
                && ledger.running < together
                && rest.workers() > ledger.running) {
            Vm.fail(
                    "never-stranded",
                    "a task waits beside a sleeping worker, though the pool can run %s at once",
                    together);
        }
    }

    private void judgeAnswers() {
        if (ledger.closed && !pool().isShutdown()) {
            Vm.fail("closed-after-shutdown", "isShutdown is false after a shutdown has returned");
        }
        if (ledger.closed && ledger.running > 0 && pool().isTerminated()) {
            Vm.fail("terminates", "isTerminated is true while a task is running");
        }
    }

    /** Threads may poll for ever, as long as the pool owes nothing. */
    @Override
    public void runsForEver(int[] marks) {
        boolean longTaskRuns = longTasks && ledger.running > 0;
        boolean owes = parts == null
                || !ledger.restWasDropped()
                || ledger.running > 0
                || new RestRules(this, marks, true).hasStuckActors()
                || (ledger.closed && (ownsItsThreads() || !pool().isTerminated()));
        if (owes && !longTaskRuns) {
            Vm.fail(parts != null && !ledger.restWasDropped() ? "never-stranded,terminates" : "terminates", "");
        }
    }
}
