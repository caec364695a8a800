package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.CheckSelection.underLincheck;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.DEADLINE_HEAP;
import static org.poolproof.checker.mutants.Targets.SCHEDULED_HOST;
import static org.poolproof.checker.mutants.Targets.SCHEDULED_POOL;
import static org.poolproof.checker.mutants.Targets.SCHEDULER;
import static org.poolproof.checker.mutants.Targets.TIMER_QUEUE;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;

import java.util.List;

/** Faults in the scheduled pool. */
final class ScheduledMutants {
    static final List<Mutant> ALL = List.of(
            named("no-sweep-at-shutdown")
                    .says("shutdown leaves in the queue the tasks that the policies rule out.")
                    .by(call(SCHEDULED_POOL, "shutdown", "sweep").dropped())
                    .breaks(ONE_FATE, explored("far dropDelayed shutdown"), underLincheck("schedule-against-shutdown")),
            named("no-sweep-at-policy-change")
                    .says("A policy that changes after shutdown is not applied to the tasks in the queue.")
                    .by(
                            call(SCHEDULED_POOL, "setContinueExistingPeriodicTasksAfterShutdownPolicy", "sweep")
                                    .dropped(),
                            call(SCHEDULED_POOL, "setExecuteExistingDelayedTasksAfterShutdownPolicy", "sweep")
                                    .dropped())
                    .breaks(
                            ONE_FATE,
                            explored("keepPeriodic shutdownThenChangePolicy"),
                            underLincheck("policy-against-shutdown")),
            named("cancelled-task-holds-termination")
                    .says("As in the JDK's pool, a task that is cancelled after shutdown stays queued until it is due.")
                    .by(call(SCHEDULER, "removeIfUnwanted", "isShutdown").answers(false))
                    .breaks(TERMINATES, explored("far cancel shutdown)"), underLincheck("cancel-against-shutdown")),
            named("no-look-after-requeue")
                    .says(
                            "A periodic task that has gone back into the queue does not look for a shutdown or a cancellation that missed it.")
                    .by(call(SCHEDULER, "queueAgain", "recheck").dropped())
                    .breaks(ONE_FATE, explored("farPeriodic shutdown)"), underLincheck("requeue-against-cancel")),
            named("periodic-future-left-pending")
                    .says("A periodic task that may not go back into the queue leaves its future pending.")
                    .by(call(SCHEDULER, "queueAgain", "abandon").dropped())
                    .breaks(ONE_FATE, explored("periodic shutdownNow"), underLincheck("requeue-against-shutdown")),
            named("periodic-task-run-and-rejected")
                    .says(
                            "A submitter that meets a shutdown takes back its periodic task even after a worker has run it and queued it again.")
                    .by(call(SCHEDULED_HOST, "takeBack", "takeBack").goesTo("remove"))
                    .breaks(ONE_FATE, explored("max=1 periodic keepPeriodic shutdown")),
            named("no-termination-after-cancel")
                    .says("Whoever removes the last cancelled task does not try to terminate the pool.")
                    .by(call(SCHEDULER, "removeCancelled", "afterRemoval").dropped())
                    .breaks(TERMINATES, explored("far cancel shutdown)"), underLincheck("cancel-against-shutdown")),
            named("no-next-watcher")
                    .says("A worker that takes a due task calls no other to watch the next deadline.")
                    .by(call(TIMER_QUEUE, "await", "callLeader").dropped())
                    .breaks(NEVER_STRANDED, explored("meet prestarted"), underLincheck("due-tasks-wake-sleepers")),
            named("earlier-deadline-wakes-nobody")
                    .says(
                            "A task that is due before all others does not wake the worker that sleeps until the old first deadline.")
                    .by(call(TIMER_QUEUE, "add", "unpark").dropped())
                    .breaks(NEVER_STRANDED, explored("far immediate"), underLincheck("due-tasks-wake-sleepers")),
            named("cancel-loses-another-timer")
                    .says("A cancelled task leaves a gap in the queue, and the task behind it drops out.")
                    .by(call(DEADLINE_HEAP, "removeAt", "place").dropped())
                    .breaks(ONE_FATE, explored("cancelsOnlyFar")),
            named("full-heap-loses-timer")
                    .says("A worker needs memory after it has taken a task that is due.")
                    .by(call(TIMER_QUEUE, "await", "callLeader").allocatesFirst())
                    .breaks(ONE_FATE, explored("periodic heapFailures")));

    private ScheduledMutants() {}
}
