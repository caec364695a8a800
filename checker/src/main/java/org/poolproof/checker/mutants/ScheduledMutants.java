package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.DEADLINE_HEAP;
import static org.poolproof.checker.mutants.Targets.SCHEDULED_HOST;
import static org.poolproof.checker.mutants.Targets.SCHEDULED_POOL;
import static org.poolproof.checker.mutants.Targets.SCHEDULER;
import static org.poolproof.checker.mutants.Targets.TIMER_QUEUE;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.LINCHECK;

import java.util.List;

/** Faults in the scheduled pool. */
final class ScheduledMutants {
    static final List<Mutant> ALL = List.of(
            named(
                            "no-sweep-at-shutdown",
                            "shutdown leaves in the queue the tasks that the policies rule out.",
                            ONE_FATE,
                            CheckSelection.of(EXPLORE, "far dropDelayed shutdown"),
                            call(SCHEDULED_POOL, "shutdown", "sweep").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "schedule-against-shutdown")),
            named(
                            "no-sweep-at-policy-change",
                            "A policy that changes after shutdown is not applied to the tasks in the queue.",
                            ONE_FATE,
                            CheckSelection.of(EXPLORE, "keepPeriodic shutdownThenChangePolicy"),
                            call(SCHEDULED_POOL, "setContinueExistingPeriodicTasksAfterShutdownPolicy", "sweep")
                                    .dropped(),
                            call(SCHEDULED_POOL, "setExecuteExistingDelayedTasksAfterShutdownPolicy", "sweep")
                                    .dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "policy-against-shutdown")),
            named(
                            "cancelled-task-holds-termination",
                            "As in the JDK's pool, a task that is cancelled after shutdown stays queued until it is due.",
                            TERMINATES,
                            CheckSelection.of(EXPLORE, "far cancel shutdown)"),
                            call(SCHEDULER, "removeIfUnwanted", "isShutdown").answers(false))
                    .alsoTry(CheckSelection.of(LINCHECK, "cancel-against-shutdown")),
            named(
                            "no-look-after-requeue",
                            "A periodic task that has gone back into the queue does not look for a shutdown or a"
                                    + " cancellation that missed it.",
                            ONE_FATE,
                            CheckSelection.of(EXPLORE, "farPeriodic shutdown)"),
                            call(SCHEDULER, "queueAgain", "recheck").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "requeue-against-cancel")),
            named(
                            "periodic-future-left-pending",
                            "A periodic task that may not go back into the queue leaves its future pending.",
                            ONE_FATE,
                            CheckSelection.of(EXPLORE, "periodic shutdownNow"),
                            call(SCHEDULER, "queueAgain", "abandon").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "requeue-against-shutdown")),
            named(
                    "periodic-task-run-and-rejected",
                    "A submitter that meets a shutdown takes back its periodic task even after a worker has run it"
                            + " and queued it again.",
                    ONE_FATE,
                    CheckSelection.of(EXPLORE, "max=1 periodic keepPeriodic shutdown"),
                    call(SCHEDULED_HOST, "takeBack", "takeBack").goesTo("remove")),
            named(
                            "no-termination-after-cancel",
                            "Whoever removes the last cancelled task does not try to terminate the pool.",
                            TERMINATES,
                            CheckSelection.of(EXPLORE, "far cancel shutdown)"),
                            call(SCHEDULER, "removeCancelled", "afterRemoval").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "cancel-against-shutdown")),
            named(
                            "no-next-watcher",
                            "A worker that takes a due task calls no other to watch the next deadline.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "meet prestarted"),
                            call(TIMER_QUEUE, "await", "callLeader").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "due-tasks-wake-sleepers")),
            named(
                            "earlier-deadline-wakes-nobody",
                            "A task that is due before all others does not wake the worker that sleeps until the old"
                                    + " first deadline.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "far immediate"),
                            call(TIMER_QUEUE, "add", "unpark").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "due-tasks-wake-sleepers")),
            named(
                    "cancel-loses-another-timer",
                    "A cancelled task leaves a gap in the queue, and the task behind it drops out.",
                    ONE_FATE,
                    CheckSelection.of(EXPLORE, "cancelsOnlyFar"),
                    call(DEADLINE_HEAP, "removeAt", "place").dropped()),
            named(
                    "full-heap-loses-timer",
                    "A worker needs memory after it has taken a task that is due.",
                    ONE_FATE,
                    CheckSelection.of(EXPLORE, "periodic heapFailures"),
                    call(TIMER_QUEUE, "await", "callLeader").allocatesFirst()));

    private ScheduledMutants() {}
}
