package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.Calls.call;
import static org.poolproof.checker.mutants.Calls.calls;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.QUEUE;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checker.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checker.result.Invariant.TERMINATES;
import static org.poolproof.checker.result.Layer.EXPLORE;

import static org.poolproof.checker.result.Layer.LINCHECK;
import java.util.List;

/** Lost wake-ups in the default queue. */
final class QueueFaults {
    static final List<Mutant> ALL = List.of(
            named(
                    "lost-wake-up",
                    "A thread that is done with waiting at the queue does not pass on the signals that counted on"
                            + " it.",
                    NEVER_STRANDED,
                    Checks.of(LINCHECK, "queue-offers-wake-takers"),
                    call(WAITERS, "handOn", "signal").dropped()),
            named(
                    "no-look-before-parking",
                    "A thread that has registered as a sleeper parks without a last look at the queue.",
                    NEVER_STRANDED,
                    Checks.of(LINCHECK, "queue-offers-wake-takers"),
                    calls(2, WAITERS, "await", "getAsBoolean").answers(false)),
            named(
                    "removal-wakes-no-producer",
                    "A removal from a full queue does not wake a thread that waits for room.",
                    TERMINATES,
                    Checks.of(LINCHECK, "queue-removal-wakes-a-putter"),
                    call(QUEUE, "removeAt", "signal").dropped()));

    private QueueFaults() {}
}
