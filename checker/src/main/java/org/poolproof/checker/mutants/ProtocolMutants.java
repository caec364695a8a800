package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NOW;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.LIFECYCLE;
import static org.poolproof.checker.mutants.Targets.PROTOCOL;
import static org.poolproof.checker.mutants.Targets.TERMINATION;
import static org.poolproof.checker.mutants.Targets.WORKER_SET;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.CLOSED_AFTER_SHUTDOWN;
import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.INTERRUPTS_RIGHT;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.LINCHECK;
import static org.poolproof.checks.result.Layer.PROVE;
import static org.poolproof.core.Ctl.CAPACITY;
import static org.poolproof.core.Ctl.RUNNING;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in submission, the life of a worker, interrupts and termination. */
final class ProtocolMutants {
    static final List<Mutant> ALL = List.of(
            named(
                    "no-recheck-after-offer",
                    "A submitter that has queued its task does not look at the state again.",
                    NEVER_STRANDED,
                    CheckSelection.of(Scenario.builder().submitters(1).core(0).max(1)),
                    call(PROTOCOL, "recheck", "runStateOf").answers(RUNNING)),
            named(
                    "no-recount-after-offer",
                    "A submitter that has queued its task takes it for granted that there is a worker.",
                    NEVER_STRANDED,
                    CheckSelection.of(
                            Scenario.builder().submitters(1).core(0).max(1).shutdown(NONE)),
                    call(PROTOCOL, "recheck", "workerCountOf").answers(CAPACITY)),
            named(
                    "queue-open-after-shutdown",
                    "A submitter looks at the state neither before nor after it queues its task.",
                    CLOSED_AFTER_SHUTDOWN,
                    CheckSelection.of(Scenario.builder().submitters(1).core(0).max(1)),
                    call(PROTOCOL, "submit", "runStateOf").answers(RUNNING),
                    call(PROTOCOL, "recheck", "runStateOf").answers(RUNNING)),
            named(
                    "no-recheck-under-lock",
                    "A new worker is registered and started without a look at the state under the lock.",
                    AS_DOCUMENTED,
                    CheckSelection.of(LINCHECK, "pool-new-thread-against-stop"),
                    call(LIFECYCLE, "startThread", "runStateOf").answers(RUNNING)),
            named(
                    "reserved-worker-dropped",
                    "As in the JDK's pool, SHUTDOWN stops a reserved worker that has a first task, and nobody"
                            + " gets a worker for the tasks that were queued behind it.",
                    NEVER_STRANDED,
                    CheckSelection.of(Scenario.builder().max(1)),
                    call(LIFECYCLE, "startThread", "runStateOf").becomes("shutdownStopsAFirstTask"),
                    call(LIFECYCLE, "ensureProgress", "addWorkerForQueue").dropped()),
            named(
                    "thrown-yet-run",
                    "As in the JDK's pool, a submitter whose thread factory throws leaves its task in the queue.",
                    ONE_FATE,
                    CheckSelection.of(Scenario.builder()
                            .submitters(1)
                            .tasks(2)
                            .core(0)
                            .max(1)
                            .queue(2)
                            .shutdown(NONE)
                            .threadFailures(1)),
                    calls(2, PROTOCOL, "recheck", "withdraw").number(1).answers(true)),
            named(
                    "replacement-fails",
                    "As in the JDK's pool, a worker whose task threw releases its slot and then tries once for a"
                            + " replacement.",
                    NEVER_STRANDED,
                    CheckSelection.of(Scenario.builder()
                            .submitters(1)
                            .tasks(2)
                            .max(1)
                            .shutdown(NONE)
                            .threadFailures(1)),
                    call(LIFECYCLE, "runWorker", "tryExitAbruptly").becomes("releaseAndThenReplace")),
            named(
                    "accepted-without-a-thread",
                    "As in the JDK's pool, a task stays accepted when the factory returns null for the only"
                            + " worker, and nobody tries again.",
                    NEVER_STRANDED,
                    CheckSelection.of(
                            Scenario.builder().submitters(1).core(0).max(1).threadFailures(1)),
                    calls(2, PROTOCOL, "recheck", "withdraw").number(2).answers(false),
                    call(LIFECYCLE, "ensureProgress", "addWorkerForQueue").dropped()),
            named(
                            "no-rollback",
                            "A start that fails keeps its slot.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            calls(2, LIFECYCLE, "tryAddWorker", "release").dropped())
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1).threadFailures(1))),
            named(
                    "failed-start-answers-for-nobody",
                    "A start that fails gives its slot back, but does not look for tasks that were queued behind"
                            + " it.",
                    NEVER_STRANDED,
                    CheckSelection.of(Scenario.builder().max(1).shutdown(NONE).threadFailures(2)),
                    calls(2, LIFECYCLE, "addWorker", "ensureProgress").dropped()),
            named(
                            "no-release-on-abrupt-exit",
                            "A worker whose task threw dies without releasing its slot or handing it on.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            call(LIFECYCLE, "runWorker", "tryExitAbruptly").answers(true))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1))),
            named(
                            "double-release",
                            "A worker that has retired by compare-and-set releases its slot once more.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            call(LIFECYCLE, "tryRetire", "deregister").becomes("deregisterAndRelease"))
                    .alsoTry(CheckSelection.of(
                            Scenario.builder().submitters(1).core(0).shutdown(NONE))),
            named(
                    "no-look-after-release",
                    "A worker that has given up its slot does not look at the queue again.",
                    NEVER_STRANDED,
                    CheckSelection.of(Scenario.builder().core(0).max(1).shutdown(NONE)),
                    call(LIFECYCLE, "runWorker", "forQueue").answers(0)),
            named(
                    "busy-worker-interrupted",
                    "A wake-up interrupts a worker even while it runs a task.",
                    INTERRUPTS_RIGHT,
                    CheckSelection.of(Scenario.builder().submitters(1)),
                    call(WORKER_SET, "wakeIdle", "tryWake").becomes("interruptBusyOrNot")),
            named(
                    "wake-up-not-cleared",
                    "A worker begins a task without clearing an interrupt that was meant to wake it.",
                    INTERRUPTS_RIGHT,
                    CheckSelection.of(Scenario.builder().submitters(1).core(0).max(1)),
                    call(LIFECYCLE, "run", "interrupted").answers(false)),
            named(
                    "stop-interrupt-cleared",
                    "A worker that clears its interrupt before a task does not restore it in STOP.",
                    INTERRUPTS_RIGHT,
                    CheckSelection.of(Scenario.builder().submitters(1).shutdown(NOW)),
                    call(LIFECYCLE, "run", "interrupt").dropped()),
            named(
                    "termination-signal-lost",
                    "A worker that leaves a drained pool does not wake the next.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "two idle workers"),
                    call(TERMINATION, "tryTidy", "wakeIdle").dropped()),
            named(
                    "no-termination-after-removal",
                    "Whoever takes the last task back out of the queue does not try to terminate the pool.",
                    TERMINATES,
                    CheckSelection.of(Scenario.builder().submitters(1).core(0).max(1)),
                    call(PROTOCOL, "afterRemoval", "tryTerminate").dropped()),
            named(
                    "waiters-left-asleep",
                    "The step to TERMINATED does not wake the threads in awaitTermination.",
                    TERMINATES,
                    CheckSelection.of(Scenario.builder().submitters(1)),
                    call(TERMINATION, "markTerminated", "countDown").dropped()),
            named(
                    "await-never-times-out",
                    "awaitTermination waits afresh each time that its time is up.",
                    AS_DOCUMENTED,
                    CheckSelection.of(EXPLORE, "queue=1 awaiters=2"),
                    call(TERMINATION, "await", "await").becomes("waitAfresh")),
            named(
                    "time-out-ends-other-waits",
                    "A thread whose awaitTermination times out lets the other waiters go too.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "queue=1 awaiters=2"),
                    call(TERMINATION, "await", "await").becomes("openOnTimeOut")),
            named(
                    "full-heap-leaks-slot",
                    "A slot is not released if there is no memory for its worker.",
                    COUNT_EXACT,
                    CheckSelection.of(Scenario.builder().max(1).shutdown(NONE).heapFailures(2)),
                    calls(2, LIFECYCLE, "tryAddWorker", "release").becomes("releaseOnlyWithAWorker")),
            named(
                    "full-heap-stops-a-leaver",
                    "A worker that has timed out and released its slot needs memory to leave the worker set.",
                    COUNT_EXACT,
                    CheckSelection.of(Scenario.builder().core(0).shutdown(NONE).heapFailures(1)),
                    call(LIFECYCLE, "tryRetire", "deregister").allocatesFirst()));

    private ProtocolMutants() {}
}
