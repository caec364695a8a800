package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NOW;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.CheckSelection.underLincheck;
import static org.poolproof.checker.mutants.CheckSelection.underStress;
import static org.poolproof.checker.mutants.Edit.makePlain;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.LIFECYCLE;
import static org.poolproof.checker.mutants.Targets.POOL_HOST;
import static org.poolproof.checker.mutants.Targets.PROTOCOL;
import static org.poolproof.checker.mutants.Targets.SIZING;
import static org.poolproof.checker.mutants.Targets.TERMINATION;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checker.mutants.Targets.WAITING_ROOM;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in growing first, the blocking submit and resizing. */
final class OptionMutants {
    static final List<Mutant> ALL = List.of(
            named("grow-first-no-recheck")
                    .says(
                            "With growFirst, a submitter that has queued its task does not ask again whether a worker is spare.")
                    .by(call(PROTOCOL, "submit", "forQueuedTask").answers(1))
                    .breaks(
                            NEVER_STRANDED,
                            explored("unbounded growFirst"),
                            underLincheck("grow-first-against-keep-alive")),
            named("grow-first-spare-miscounted")
                    .says("With growFirst, a worker that was counted as spare after it took its task starts no other.")
                    .by(call(LIFECYCLE, "runNextTask", "addWorkerForQueue").dropped())
                    .breaks(
                            NEVER_STRANDED,
                            explored("growFirst prestarted"),
                            underLincheck("grow-first-against-a-spare-worker")),
            named("submitter-sleeps-through-shutdown")
                    .says("Neither a shutdown nor a worker that leaves wakes a blocked submitter.")
                    .by(call(TERMINATION, "tryTerminate", "wakeSubmitters").dropped())
                    .breaks(
                            TERMINATES,
                            explored(Scenario.of(1, 1, 1, 0, NOW).tasks(2).blockingSubmit(true))),
            named("submitter-sleeps-beside-room")
                    .says("A worker that takes a task from a full queue does not wake a blocked submitter.")
                    .by(call(POOL_HOST, "afterWait", "workerTookTask").dropped())
                    .breaks(
                            AS_DOCUMENTED,
                            explored("queue=1 blockingSubmit"),
                            underLincheck("blocking-submit-against-room")),
            named("room-signals-one")
                    .says("A shutdown wakes one blocked submitter, and that one wakes no other.")
                    .by(calls(4, WAITING_ROOM, "resubmit", "handOn").dropped())
                    .breaks(AS_DOCUMENTED, explored("blockingSubmit occupied")),
            named("look-uses-up-the-wake-up")
                    .says("A blocked submitter parks even if it was woken while it waited for the lock of the queue.")
                    .by(call(WAITERS, "await", "wasCalled").answers(false))
                    .breaks(TERMINATES, explored("(a look that parks)")),
            named("larger-maximum-starts-nobody")
                    .says("As in the JDK's pool, a larger maximum starts no worker for a full queue.")
                    .by(call(PROTOCOL, "changeLimits", "isFull").answers(false))
                    .breaks(AS_DOCUMENTED, explored("inTurn tasks=2 core=1 max=1 queue=1")),
            named("shrink-wakes-nobody")
                    .says("A resize to smaller sizes does not wake the idle workers.")
                    .by(call(PROTOCOL, "changeLimits", "wakeIdle").dropped())
                    .breaks(
                            WITHIN_BOUND,
                            explored(Scenario.of(1, 2, 2, 1, NONE).tasks(2).resize(new Scenario.Sizes(1, 1)))),
            named("growth-starts-nobody")
                    .says("A resize to a larger core size starts no worker for the tasks that are queued.")
                    .by(call(PROTOCOL, "changeLimits", "size").answers(0))
                    .breaks(AS_DOCUMENTED, explored("inTurn tasks=3"), underLincheck("pool-resize-starts-workers")),
            named("limits-not-volatile")
                    .says("The field that holds the sizes is plain, so a thread may never see a resize.")
                    .by(makePlain(SIZING, "limits"))
                    .breaks(WITHIN_BOUND, underStress("ResizeIsSeenByAPoller")));

    private OptionMutants() {}
}
