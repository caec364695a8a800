package org.poolproof.checker.explore.driver;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** What has been asked of a pool and what became of it, with the invariants that can be judged as it happens. */
final class Ledger {
    static final String NO_FATE = "waiting";

    final Observations observations = new Observations();

    /** Tasks that have ended, if {@link #countsEnds}. */
    int ended;

    boolean countsEnds;

    /** Tasks whose submission has begun, and that have no fate yet. */
    int unsettled;

    /** Those of them that a rejection handler has had. */
    private int droppable;

    /** Null if the pool has none to watch. */
    @Nullable
    Word word;

    /** Whether some task has set its own interrupt flag. */
    boolean taskInterruptedItself;

    private boolean terminationSeen;

    /** Tasks that are running on a thread of the pool. */
    int running;

    /** Whether a shutdown call has returned. */
    boolean closed;

    boolean resized;
    boolean hookRan;
    private boolean stopCalled;
    private boolean stopReturned;

    /** Returns whether the pool was closed by then. */
    @Ghost
    boolean submissionBegins(Task task) {
        Vm.say("submits %s", task);
        unsettled++;
        observations.submitted(task);
        Marks.set(Marks.AFTER_RESIZE, resized);
        return closed;
    }

    @Ghost
    void accepted(Task task, boolean late) {
        if (late) {
            Vm.fail("closed-after-shutdown", "task %s is accepted, though it came after a shutdown returned", task);
        }
        callReturned();
    }

    @Ghost
    void refused(Task task) {
        settle(task, "rejected");
        observations.moved(task, PoolFact.WAITING, PoolFact.REJECTED);
        callReturned();
    }

    @Ghost
    void handedBack(Object task) {
        if (!(task instanceof Task own)) {
            Vm.fail("one-fate", "shutdownNow hands back %s, which was never submitted", task);
            return;
        }
        settle(own, "handed back");
        observations.moved(own, PoolFact.WAITING, PoolFact.HANDED_BACK);
    }

    @Ghost
    void removed(Task task) {
        settle(task, "removed");
        observations.moved(task, PoolFact.WAITING, PoolFact.HANDED_BACK);
    }

    @Ghost
    void taskBegins(Task task) {
        settle(task, "run");
        observations.moved(task, PoolFact.WAITING, PoolFact.RUNNING);
        Vm.outcome(UserPool.A_TASK_RAN);
        if (Marks.has(Marks.ACTOR)) {
            return;
        }
        if (terminationSeen && !task.handled) {
            Vm.fail("terminates", "task %s starts after awaitTermination has returned true", task);
        }
        if (task.late) {
            Vm.fail("closed-after-shutdown", "a worker runs task %s, though it came after a shutdown returned", task);
        }
        running++;
        Marks.set(Marks.TIMED_OUT | Marks.AFTER_RESIZE, false);
        if (hookRan) {
            Vm.fail("terminated-once", "task %s starts after the terminated hook", task);
        }
        if (word != null && Marks.slots() == 0) {
            Vm.fail("count-exact", "task %s runs on a worker that holds no slot", task);
        }
    }

    @Ghost
    void taskEnds(Task task) {
        observations.moved(task, PoolFact.RUNNING, PoolFact.RAN);
        if (countsEnds) {
            ended++;
        }
        if (!Marks.has(Marks.ACTOR)) {
            running--;
            boolean interrupted = Thread.currentThread().isInterrupted();
            if (interrupted && !stopCalled && taskInterruptedItself) {
                Vm.note(
                        "An interrupt was not held against the pool once a task had set its own flag, and some task saw one then.");
            } else if (interrupted && !stopCalled) {
                Vm.fail("interrupts-right", "task %s is interrupted, though shutdownNow was not called", task);
            }
            if (!interrupted && stopReturned) {
                Vm.fail("interrupts-right", "task %s runs on without an interrupt after shutdownNow returned", task);
            }
        }
        Vm.say("finishes %s", task);
    }

    void handled(Task task) {
        if (!task.handled && task.fate.equals(NO_FATE)) {
            droppable++;
            task.handled = true;
        }
    }

    /** A handler has put the task in a queue, so the pool answers for it again. */
    void requeued(Task task) {
        if (task.handled && task.fate.equals(NO_FATE)) {
            droppable--;
            task.handled = false;
        }
    }

    /** Whether a rejection handler may have dropped every task that has no fate. */
    boolean restWasDropped() {
        return unsettled == droppable;
    }

    /** {@code awaitTermination} has returned true. */
    void terminationIsSeen() {
        if (running > 0) {
            Vm.fail("terminates", "awaitTermination returns true while a task is running");
        }
        terminationSeen = true;
    }

    private void settle(Task task, String fate) {
        if (!task.fate.equals(NO_FATE)) {
            Vm.fail("one-fate", "task %s is %s, and then %s too", task, task.fate, fate);
        }
        task.fate = fate;
        unsettled--;
        if (task.handled) {
            droppable--;
        }
        Vm.say("%s is %s", task, fate.equals("run") ? "started" : fate);
    }

    @Ghost
    void stopBegins() {
        stopCalled = true;
    }

    @Ghost
    void shutdownReturned(boolean now) {
        closed = true;
        stopReturned |= now;
        callReturned();
    }

    @Ghost
    void resizeReturned() {
        resized = true;
        callReturned();
    }

    /** For the pool's {@code terminated} hook to call. */
    @Ghost
    void hookRuns() {
        Vm.say("runs the terminated hook");
        if (hookRan) {
            Vm.fail("terminated-once", "the terminated hook runs twice");
        }
        if (running > 0) {
            Vm.fail("terminated-once", "the terminated hook runs while a task does");
        }
        hookRan = true;
    }

    @Ghost
    void callReturned() {
        if (!Marks.has(Marks.ACTOR)) {
            // A task has made the call, on a worker.
            return;
        }
        WordRules.requireNoSlot();
        Marks.set(Marks.AFTER_RESIZE | Marks.READ_CLOCK, false);
    }
}
