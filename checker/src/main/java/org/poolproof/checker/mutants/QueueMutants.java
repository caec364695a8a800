package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.QUEUE;
import static org.poolproof.checker.mutants.Targets.SLOTS;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.LINCHECK;

import java.util.List;

/** Faults in the default queue. */
final class QueueMutants {
    static final List<Mutant> ALL = List.of(
            named(
                            "lost-wake-up",
                            "A thread that is done with waiting at the queue does not pass on the signals that counted on"
                                    + " it.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "offer take=2 interrupt"),
                            call(WAITERS, "handOn", "signal").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "queue-offers-wake-takers")),
            named(
                            "no-look-before-parking",
                            "A thread that has registered as a sleeper parks without a last look at the queue.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "offer=2 take remove"),
                            call(WAITERS, "await", "getAsBoolean").answers(false))
                    .alsoTry(CheckSelection.of(LINCHECK, "queue-offers-wake-takers")),
            named(
                            "removal-wakes-no-producer",
                            "A removal from a full queue does not wake a thread that waits for room.",
                            NEVER_STRANDED,
                            CheckSelection.of(EXPLORE, "filled put remove"),
                            call(QUEUE, "madeRoom", "signal").dropped())
                    .alsoTry(CheckSelection.of(LINCHECK, "queue-removal-wakes-a-putter")),
            named(
                    "middle-sleeper-breaks-the-line",
                    "A sleeper that leaves from between two others takes them out of the line too.",
                    NEVER_STRANDED,
                    CheckSelection.of(EXPLORE, "offer take=2 timedPoll"),
                    call(WAITERS, "deregister", "link").becomes("dropBothNeighbours")),
            named(
                    "refused-element-lost",
                    "An element that the collection of drainTo refuses is not put back.",
                    ONE_FATE,
                    CheckSelection.of(EXPLORE, "drain poll remove"),
                    call(SLOTS, "move", "replace").becomes("takeInstead")),
            named(
                    "hole-not-counted",
                    "The count of the queue misses the hole that a removal leaves.",
                    AS_DOCUMENTED,
                    CheckSelection.of(EXPLORE, "against a list (default queue)"),
                    call(SLOTS, "makeHole", "countHole").answers(false)),
            named(
                    "full-heap-loses-task",
                    "A worker that has waited for a task needs memory after it has taken it.",
                    ONE_FATE,
                    CheckSelection.of(EXPLORE, "queue=2 heapFailures"),
                    call(WAITERS, "handOn", "hasSleepers").allocatesFirst()));

    private QueueMutants() {}
}
