package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.GRACEFUL;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NOW;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.CheckSelection.proofs;
import static org.poolproof.checker.mutants.CheckSelection.underLincheck;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.LIFECYCLE;
import static org.poolproof.checker.mutants.Targets.PROTOCOL;
import static org.poolproof.checker.mutants.Targets.TERMINATION;
import static org.poolproof.checker.mutants.Targets.WORKER_SET;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.CLOSED_AFTER_SHUTDOWN;
import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.core.Ctl.CAPACITY;
import static org.poolproof.core.Ctl.RUNNING;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in submission, the life of a worker, interrupts and termination. */
final class ProtocolMutants {
    static final List<Mutant> ALL = List.of(
            named("no-recheck-after-offer")
                    .says("A submitter that has queued its task does not look at the state again.")
                    .by(call(PROTOCOL, "recheck", "runStateOf").answers(RUNNING))
                    .breaks(NEVER_STRANDED, explored(Scenario.of(1, 0, 1, 1, GRACEFUL))),
            named("no-recount-after-offer")
                    .says("A submitter that has queued its task takes it for granted that there is a worker.")
                    .by(call(PROTOCOL, "recheck", "workerCountOf").answers(CAPACITY))
                    .breaks(NEVER_STRANDED, explored(Scenario.of(1, 0, 1, 1, NONE))),
            named("queue-open-after-shutdown")
                    .says("A submitter looks at the state neither before nor after it queues its task.")
                    .by(
                            call(PROTOCOL, "submit", "runStateOf").answers(RUNNING),
                            call(PROTOCOL, "recheck", "runStateOf").answers(RUNNING))
                    .breaks(CLOSED_AFTER_SHUTDOWN, explored(Scenario.of(1, 0, 1, 1, GRACEFUL))),
            named("no-recheck-under-lock")
                    .says("A new worker is registered and started without a look at the state under the lock.")
                    .by(call(LIFECYCLE, "startThread", "runStateOf").answers(RUNNING))
                    .breaks(AS_DOCUMENTED, underLincheck("pool-new-thread-against-stop")),
            named("reserved-worker-dropped")
                    .says(
                            "As in the JDK's pool, SHUTDOWN stops a reserved worker that has a first task, and nobody gets a worker for the tasks that were queued behind it.")
                    .by(
                            call(LIFECYCLE, "startThread", "runStateOf").becomes("shutdownStopsAFirstTask"),
                            call(LIFECYCLE, "ensureProgress", "addWorkerForQueue")
                                    .dropped())
                    .breaks(NEVER_STRANDED, explored(Scenario.of(2, 1, 1, 1, GRACEFUL))),
            named("thrown-yet-run")
                    .says("As in the JDK's pool, a submitter whose thread factory throws leaves its task in the queue.")
                    .by(calls(2, PROTOCOL, "recheck", "withdraw").number(1).answers(true))
                    .breaks(
                            ONE_FATE,
                            explored(Scenario.of(1, 0, 1, 2, NONE).tasks(2).threadFailures(1))),
            named("replacement-fails")
                    .says(
                            "As in the JDK's pool, a worker whose task threw releases its slot and then tries once for a replacement.")
                    .by(call(LIFECYCLE, "runWorker", "tryExitAbruptly").becomes("releaseAndThenReplace"))
                    .breaks(
                            NEVER_STRANDED,
                            explored(Scenario.of(1, 1, 1, 1, NONE).tasks(2).threadFailures(1))),
            named("accepted-without-a-thread")
                    .says(
                            "As in the JDK's pool, a task stays accepted when the factory returns null for the only worker, and nobody tries again.")
                    .by(
                            calls(2, PROTOCOL, "recheck", "withdraw").number(2).answers(false),
                            call(LIFECYCLE, "ensureProgress", "addWorkerForQueue")
                                    .dropped())
                    .breaks(
                            NEVER_STRANDED,
                            explored(Scenario.of(1, 0, 1, 1, GRACEFUL).threadFailures(1))),
            named("no-rollback")
                    .says("A start that fails keeps its slot.")
                    .by(calls(2, LIFECYCLE, "tryAddWorker", "release").dropped())
                    .breaks(
                            COUNT_EXACT,
                            proofs(),
                            explored(Scenario.of(1, 1, 2, 1, GRACEFUL).threadFailures(1))),
            named("failed-start-answers-for-nobody")
                    .says(
                            "A start that fails gives its slot back, but does not look for tasks that were queued behind it.")
                    .by(calls(2, LIFECYCLE, "addWorker", "ensureProgress").dropped())
                    .breaks(
                            NEVER_STRANDED,
                            explored(Scenario.of(2, 1, 1, 1, NONE).threadFailures(2))),
            named("no-release-on-abrupt-exit")
                    .says("A worker whose task threw dies without releasing its slot or handing it on.")
                    .by(call(LIFECYCLE, "runWorker", "tryExitAbruptly").answers(true))
                    .breaks(COUNT_EXACT, proofs(), explored(Scenario.of(1, 1, 2, 1, GRACEFUL))),
            named("double-release")
                    .says("A worker that has retired by compare-and-set releases its slot once more.")
                    .by(call(LIFECYCLE, "tryRetire", "deregister").becomes("deregisterAndRelease"))
                    .breaks(COUNT_EXACT, proofs(), explored(Scenario.of(1, 0, 2, 1, NONE))),
            named("no-look-after-release")
                    .says("A worker that has given up its slot does not look at the queue again.")
                    .by(call(LIFECYCLE, "runWorker", "forQueue").answers(0))
                    .breaks(NEVER_STRANDED, explored(Scenario.of(2, 0, 1, 1, NONE))),
            named("busy-worker-interrupted")
                    .says("A wake-up interrupts a worker even while it runs a task.")
                    .by(call(WORKER_SET, "wakeIdle", "tryWake").becomes("interruptBusyOrNot"))
                    .breaks(INTERRUPTS_RIGHT, explored(Scenario.of(1, 1, 2, 1, GRACEFUL))),
            named("wake-up-not-cleared")
                    .says("A worker begins a task without clearing an interrupt that was meant to wake it.")
                    .by(call(LIFECYCLE, "run", "interrupted").answers(false))
                    .breaks(INTERRUPTS_RIGHT, explored(Scenario.of(1, 0, 1, 1, GRACEFUL))),
            named("stop-interrupt-cleared")
                    .says("A worker that clears its interrupt before a task does not restore it in STOP.")
                    .by(call(LIFECYCLE, "run", "interrupt").dropped())
                    .breaks(INTERRUPTS_RIGHT, explored(Scenario.of(1, 1, 2, 1, NOW))),
            named("termination-signal-lost")
                    .says("A worker that leaves a drained pool does not wake the next.")
                    .by(call(TERMINATION, "tryTidy", "wakeIdle").dropped())
                    .breaks(TERMINATES, explored("two idle workers")),
            named("no-termination-after-removal")
                    .says("Whoever takes the last task back out of the queue does not try to terminate the pool.")
                    .by(call(PROTOCOL, "afterRemoval", "tryTerminate").dropped())
                    .breaks(TERMINATES, explored(Scenario.of(1, 0, 1, 1, GRACEFUL))),
            named("waiters-left-asleep")
                    .says("The step to TERMINATED does not wake the threads in awaitTermination.")
                    .by(call(TERMINATION, "markTerminated", "countDown").dropped())
                    .breaks(TERMINATES, explored(Scenario.of(1, 1, 2, 1, GRACEFUL))),
            named("await-never-times-out")
                    .says("awaitTermination waits afresh each time that its time is up.")
                    .by(call(TERMINATION, "await", "await").becomes("waitAfresh"))
                    .breaks(AS_DOCUMENTED, explored("queue=1 awaiters=2")),
            named("time-out-ends-other-waits")
                    .says("A thread whose awaitTermination times out lets the other waiters go too.")
                    .by(call(TERMINATION, "await", "await").becomes("openOnTimeOut"))
                    .breaks(TERMINATES, explored("queue=1 awaiters=2")),
            named("full-heap-leaks-slot")
                    .says("A slot is not released if there is no memory for its worker.")
                    .by(calls(2, LIFECYCLE, "tryAddWorker", "release").becomes("releaseOnlyWithAWorker"))
                    .breaks(COUNT_EXACT, explored(Scenario.of(2, 1, 1, 1, NONE).heapFailures(2))),
            named("full-heap-stops-a-leaver")
                    .says("A worker that has timed out and released its slot needs memory to leave the worker set.")
                    .by(call(LIFECYCLE, "tryRetire", "deregister").allocatesFirst())
                    .breaks(COUNT_EXACT, explored(Scenario.of(2, 0, 2, 1, NONE).heapFailures(1))));

    private ProtocolMutants() {}
}
