package org.poolproof.checker.mutants;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The accesses that are safe to weaken by one step, one at a time. The evidence is that the weakened code passes its
 * scenarios under Java's memory model, which each run repeats. The reasons say why that is no surprise, and are no proofs.
 */
final class SafeWeakenings {
    static final String SOURCE = "SafeWeakenings.java";

    /** {@code names} is a regular expression for how the names of its mutants begin. */
    record Entry(String names, String reason) {
        boolean covers(Mutant mutant) {
            return Weakenings.isOne(mutant) && mutant.name().matches("(" + names + ").*");
        }
    }

    static final List<Entry> ALL = List.of(
            new Entry(
                    "AtomicCtl\\.(try\\w+|advanceRunState)-word-1-weakened-to-acquire",
                    "The first read of a transition. A stale word loses its compare-and-set, or gives a refusal that the caller's own read of the word allowed."),
            new Entry(
                    "AtomicCtl\\.(tryReserve|tryTidy|markTerminated-word-1-weakened-to-release)",
                    "No thread counts on seeing this change after a write of its own: the lock, a start or the latch carries it."),
            new Entry(
                    "(Protocol\\.(submit|enqueue|prestart|limits)|Sizing\\.\\w+|WorkerLifecycle\\.(tryRetire|runReadyTask))-limits|Protocol\\.changeLimits-limits-\\d-weakened-to-acquire",
                    "The limits are one immutable value. Only a worker on its way to sleep must not miss a resize."),
            new Entry(
                    "WorkerSet\\.|Worker\\.(assign|runsOn|markBusy|isBusy|interrupt|completed|tryWake-flag-2|countCompleted-completed-1-weakened-to-acquire)",
                    "Written under the pool's lock or by one thread. Without the lock it is read as a statistic, or after the flag or a start."),
            new Entry(
                    "ThreadPoolExecutor\\.|ScheduledThreadPoolExecutor\\.(get|setRemove|setContinue)|Scheduler\\.\\w+-(keepsPeriodic|removesOnCancel)",
                    "A setting needs only to be published. Where a periodic task races a policy, the timers' lock orders them."),
            new Entry(
                    "(Periodic|Scheduled|SelfRemoving|Pool)Task\\.",
                    "The timers' lock or the future's state publishes the task. A stale leftQueue costs a search, and a claim stays atomic."),
            new Entry(
                    "TimerQueue\\.(beginSleep|\\w+-leader-\\d-weakened-to-acquire)",
                    "Read under the timers' lock. A follower that misses a new leader only looks again."),
            new Entry(
                    "Slots\\.\\w+-(?i:head|tail|(filled|room|gone)_?Below)|Slots\\.(moveHead|unlinkHoles)-next",
                    "A hint on where to start. A stale one costs a longer walk, and the slots decide."),
            new Entry(
                    "Slots\\.\\w+-(?i:last_?Hole|holes_?Ahead|updates_?(Begun|Ended))|Segment\\.\\w+-(?i:holes|removals_?Begun)",
                    "The counts of holes are published along with the compare-and-set on the slot."),
            new Entry(
                    "Waiters\\.spin-spinning-1-weakened",
                    "A signal that misses a new spinner wakes a sleeper, and a stale count of vain waits changes only who spins."),
            new Entry("Segment\\.replace", "The claim's monitor orders a drain and whoever waits for its answer."),
            new Entry(
                    "Waiters\\.(register|signal-(unparked|called))|Waiters\\$Sleeper",
                    "The line's monitor or the unpark orders it. A stale mark costs one more unpark."));

    private SafeWeakenings() {}

    /** The reason for each of these mutants that is listed, by name. */
    static Map<String, String> among(List<Mutant> mutants) {
        Map<String, String> reasons = new HashMap<>();
        for (Entry entry : ALL) {
            mutants.stream()
                    .filter(entry::covers)
                    .forEach(mutant -> reasons.putIfAbsent(mutant.name(), "Safe to weaken. " + entry.reason()));
        }
        return reasons;
    }
}
