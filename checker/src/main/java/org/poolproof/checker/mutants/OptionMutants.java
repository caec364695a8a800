package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NOW;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.Edit.makePlain;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.LIFECYCLE;
import static org.poolproof.checker.mutants.Targets.POOL_HOST;
import static org.poolproof.checker.mutants.Targets.PROTOCOL;
import static org.poolproof.checker.mutants.Targets.SIZING;
import static org.poolproof.checker.mutants.Targets.TERMINATION;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checker.mutants.Targets.WAITING_ROOM;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.LINCHECK;
import static org.poolproof.checks.result.Layer.STRESS;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in growing first, the blocking submit and resizing. */
final class OptionMutants {
    static final List<Mutant> ALL = List.of(
            named(
                            "grow-first-no-recheck",
                            "With growFirst, a submitter that has queued its task does not ask again whether a worker is"
                                    + " spare.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "unbounded growFirst"),
                            call(PROTOCOL, "submit", "forQueuedTask").answers(1))
                    .alsoTry(CheckSelection.of(LINCHECK, "grow-first-against-keep-alive")),
            named(
                            "grow-first-spare-miscounted",
                            "With growFirst, a worker that was counted as spare after it took its task starts no other.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "growFirst prestarted"),
                            call(LIFECYCLE, "runNextTask", "addWorkerForQueue").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "grow-first-against-a-spare-worker")),
            named(
                    "submitter-sleeps-through-shutdown",
                    "Neither a shutdown nor a worker that leaves wakes a blocked submitter.",
                    TERMINATES,
                    CheckSelection.of(Scenario.builder()
                            .submitters(1)
                            .tasks(2)
                            .max(1)
                            .queue(0)
                            .shutdown(NOW)
                            .blockingSubmit(true)),
                    call(TERMINATION, "tryTerminate", "wakeSubmitters").dropped()),
            named(
                            "submitter-sleeps-beside-room",
                            "A worker that takes a task from a full queue does not wake a blocked submitter.",
                            AS_DOCUMENTED,
                            CheckSelection.of(EXPLORE, "queue=1 blockingSubmit"),
                            call(POOL_HOST, "afterWait", "workerTookTask").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "blocking-submit-against-room")),
            named(
                    "room-signals-one",
                    "A shutdown wakes one blocked submitter, and that one wakes no other.",
                    AS_DOCUMENTED,
                    CheckSelection.of(EXPLORE, "blockingSubmit occupied"),
                    calls(4, WAITING_ROOM, "resubmit", "handOn").dropped()),
            named(
                    "look-uses-up-the-wake-up",
                    "A blocked submitter parks even if it was woken while it waited for the lock of the queue.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "(a look that parks)"),
                    call(WAITERS, "await", "wasCalled").answers(false)),
            named(
                    "larger-maximum-starts-nobody",
                    "As in the JDK's pool, a larger maximum starts no worker for a full queue.",
                    AS_DOCUMENTED,
                    CheckSelection.of(EXPLORE, "inTurn tasks=2 core=1 max=1 queue=1"),
                    call(PROTOCOL, "changeLimits", "isFull").answers(false)),
            named(
                    "shrink-wakes-nobody",
                    "A resize to smaller sizes does not wake the idle workers.",
                    WITHIN_BOUND,
                    CheckSelection.of(Scenario.builder()
                            .submitters(1)
                            .tasks(2)
                            .core(2)
                            .shutdown(NONE)
                            .resize(new Scenario.Sizes(1, 1))),
                    call(PROTOCOL, "changeLimits", "wakeIdle").dropped()),
            named(
                            "growth-starts-nobody",
                            "A resize to a larger core size starts no worker for the tasks that are queued.",
                            AS_DOCUMENTED,
                            CheckSelection.of(EXPLORE, "inTurn tasks=3"),
                            call(PROTOCOL, "changeLimits", "size").answers(0))
                    .alsoTry(CheckSelection.of(LINCHECK, "pool-resize-starts-workers")),
            named(
                    "limits-not-volatile",
                    "The field that holds the sizes is plain, so a thread may never see a resize.",
                    WITHIN_BOUND,
                    CheckSelection.of(STRESS, "ResizeIsSeenByAPoller"),
                    makePlain(SIZING, "limits")));

    private OptionMutants() {}
}
