package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.CheckSelection.underLincheck;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.QUEUE;
import static org.poolproof.checker.mutants.Targets.SLOTS;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Invariant.ONE_FATE;

import java.util.List;

/** Faults in the default queue. */
final class QueueMutants {
    static final List<Mutant> ALL = List.of(
            named("lost-wake-up")
                    .says(
                            "A thread that is done with waiting at the queue does not pass on the signals that counted on it.")
                    .by(call(WAITERS, "handOn", "signal").dropped())
                    .breaks(
                            NEVER_STRANDED,
                            explored("offer take=2 interrupt"),
                            underLincheck("queue-offers-wake-takers")),
            named("no-look-before-parking")
                    .says("A thread that has registered as a sleeper parks without a last look at the queue.")
                    .by(call(WAITERS, "await", "getAsBoolean").answers(false))
                    .breaks(NEVER_STRANDED, explored("offer=2 take remove"), underLincheck("queue-offers-wake-takers")),
            named("removal-wakes-no-producer")
                    .says("A removal from a full queue does not wake a thread that waits for room.")
                    .by(call(QUEUE, "madeRoom", "signal").dropped())
                    .breaks(
                            NEVER_STRANDED,
                            explored("filled put remove"),
                            underLincheck("queue-removal-wakes-a-putter")),
            named("middle-sleeper-breaks-the-line")
                    .says("A sleeper that leaves from between two others takes them out of the line too.")
                    .by(call(WAITERS, "deregister", "link").becomes("dropBothNeighbours"))
                    .breaks(NEVER_STRANDED, explored("offer take=2 timedPoll")),
            named("refused-element-lost")
                    .says("An element that the collection of drainTo refuses is not put back.")
                    .by(call(SLOTS, "move", "replace").becomes("takeInstead"))
                    .breaks(ONE_FATE, explored("drain poll remove")),
            named("hole-not-counted")
                    .says("The count of the queue misses the hole that a removal leaves.")
                    .by(call(SLOTS, "makeHole", "countHole").answers(false))
                    .breaks(AS_DOCUMENTED, explored("against a list (default queue)")),
            named("full-heap-loses-task")
                    .says("A worker that has waited for a task needs memory after it has taken it.")
                    .by(call(WAITERS, "handOn", "hasSleepers").allocatesFirst())
                    .breaks(ONE_FATE, explored("queue=2 heapFailures")));

    private QueueMutants() {}
}
