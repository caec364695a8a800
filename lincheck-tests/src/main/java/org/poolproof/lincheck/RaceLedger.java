package org.poolproof.lincheck;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.Trace;

/**
 * What happened in one invocation of a race, and the first promise that it broke. Lincheck runs one thread at a time,
 * so this class and the rest of the bookkeeping need no locks.
 */
final class RaceLedger {
    /** A broken promise; or, with none, a reason why the race cannot be judged. */
    record Finding(@Nullable Property promise, String sentence) {}

    /** An event that is put into words only if it is needed. */
    private record Told(String thread, String what, List<Object> details) {}

    private static RaceLedger current = new RaceLedger();

    private final Thread director = Thread.currentThread();
    private final Set<Situation> situations = EnumSet.noneOf(Situation.class);
    private final List<Fate> fates = new ArrayList<>();
    private final List<Told> story = new ArrayList<>();
    private int uncaught;
    private @Nullable Finding finding;
    private Finding ifItHangs = new Finding(Invariant.TERMINATES, "a call of the pool never returns");
    private boolean waitedWithTimeLimit;
    private boolean playedOut;

    private boolean shutdownReturned;
    private boolean stopBegan;
    private boolean stopReturned;
    private int handedBackInWrappers;
    private int hookRuns;

    /** Starts the ledger of a new invocation. */
    static RaceLedger open() {
        current = new RaceLedger();
        return current;
    }

    static RaceLedger current() {
        return current;
    }

    /** Adds to the story, up to the first finding. {@code what} is a format with one {@code %s} for each detail. */
    void tell(String what, Object... details) {
        if (finding == null) {
            Thread thread = Thread.currentThread();
            story.add(new Told(thread.equals(director) ? "director" : thread.getName(), what, List.of(details)));
        }
    }

    List<Trace.Step> story() {
        return story.stream()
                .map(told -> Trace.Step.of(
                        told.thread(), told.what().formatted(told.details().toArray()), null, ""))
                .toList();
    }

    void reached(Situation situation) {
        situations.add(situation);
    }

    boolean hasReached(Situation situation) {
        return situations.contains(situation);
    }

    Set<Situation> situations() {
        return situations;
    }

    void require(boolean kept, @Nullable Property promise, String otherwise) {
        if (!kept && finding == null) {
            finding = new Finding(promise, otherwise);
        }
    }

    void requireEqual(Object expected, Object actual, Property promise, String what) {
        require(expected.equals(actual), promise, what + " is " + actual + ", and should be " + expected);
    }

    /** Records an exception that no promise allows. A class that cannot be loaded says nothing about the pool. */
    void surprised(Throwable thrown) {
        require(
                false,
                thrown instanceof LinkageError ? null : GeneralProperty.AS_DOCUMENTED,
                "the pool throws " + thrown);
    }

    @Nullable
    Finding finding() {
        return finding;
    }

    void playedOut() {
        playedOut = true;
    }

    boolean isPlayedOut() {
        return playedOut;
    }

    /** Says what it means if no thread can go on from here. */
    void expect(@Nullable Property promise, String otherwise) {
        ifItHangs = new Finding(promise, otherwise);
    }

    Finding ifItHangs() {
        return ifItHangs;
    }

    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    void parked(boolean withTimeLimit) {
        Thread thread = Thread.currentThread();
        if (thread != director) {
            reached(Situation.SLEPT);
        }
        waitedWithTimeLimit |=
                withTimeLimit && thread != director && !thread.getName().startsWith(ThreadTable.RACER);
    }

    /** Whether a thread of the pool began a timed wait, which under Lincheck never expires. */
    boolean waitedWithTimeLimit() {
        return waitedWithTimeLimit;
    }

    Fate newFate(String name) {
        Fate fate = new Fate(name, this);
        fates.add(fate);
        return fate;
    }

    /** The pool's own rejection handler has the task that this thread is submitting. */
    void handlerCalled() {
        fates.forEach(Fate::handlerCalled);
    }

    int running() {
        return (int) fates.stream().filter(Fate::isRunning).count();
    }

    /** Whether every accepted task has ended or been taken out of the pool. */
    boolean isSettled() {
        return fates.stream().filter(Fate::isOwed).count() <= handedBackInWrappers;
    }

    void stopBegins() {
        tell("calls shutdownNow");
        stopBegan = true;
    }

    void shutdownReturned() {
        tell("shutdown returns");
        shutdownReturned = true;
    }

    void stopReturned(List<Runnable> handedBack) {
        shutdownReturned = true;
        tell("shutdownNow returns %s", List.copyOf(handedBack));
        stopReturned = true;
        for (Runnable task : handedBack) {
            if (task instanceof ScriptedTask job) {
                job.fate.takenOut(Situation.HANDED_BACK);
            } else {
                reached(Situation.HANDED_BACK);
                handedBackInWrappers++;
            }
        }
    }

    boolean isShutDown() {
        return shutdownReturned;
    }

    boolean hasStopBegun() {
        return stopBegan;
    }

    boolean isStopped() {
        return stopReturned;
    }

    void hookRuns(int workers) {
        tell("runs the terminated hook");
        hookRuns++;
        require(hookRuns == 1, Invariant.TERMINATED_ONCE, "the terminated hook runs twice");
        require(running() == 0, Invariant.TERMINATED_ONCE, "the terminated hook runs while a task is running");
        require(workers == 0, Invariant.TERMINATED_ONCE, "the terminated hook runs while the pool has a worker");
    }

    boolean hasHookRun() {
        return hookRuns > 0;
    }

    /** An exception ended a thread of the pool, or was given to that thread's handler. */
    void uncaught(Throwable thrown) {
        if (thrown instanceof Planted) {
            tell("reports the exception");
            uncaught++;
        } else {
            surprised(thrown);
        }
    }

    int uncaught() {
        return uncaught;
    }

    /** Judges the tasks of a pool that has terminated. */
    void close() {
        require(running() == 0, Invariant.TERMINATED_ONCE, "the pool is terminated while a task is running");
        judgeFates();
        List<String> lost = fates.stream().filter(Fate::isOwed).map(Fate::name).toList();
        require(
                lost.size() <= handedBackInWrappers,
                Invariant.ONE_FATE,
                "the pool terminates without running or handing back what it accepted: " + String.join(", ", lost));
    }

    void judgeFates() {
        fates.forEach(Fate::judge);
    }
}
