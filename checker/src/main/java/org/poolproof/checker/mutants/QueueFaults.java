package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.Calls.call;
import static org.poolproof.checker.mutants.Calls.calls;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.QUEUE;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.LINCHECK;

import java.util.List;

/** Lost wake-ups in the default queue. */
final class QueueFaults {
    static final List<Mutant> ALL = List.of(
            named(
                            "lost-wake-up",
                            "A thread that is done with waiting at the queue does not pass on the signals that counted on"
                                    + " it.",
                            NEVER_STRANDED,
                            Checks.of(EXPLORE, "offer take=2 interrupt"),
                            call(WAITERS, "handOn", "signal").dropped())
                    .alsoTry(Checks.of(LINCHECK, "queue-offers-wake-takers")),
            named(
                            "no-look-before-parking",
                            "A thread that has registered as a sleeper parks without a last look at the queue.",
                            NEVER_STRANDED,
                            Checks.of(EXPLORE, "offer=2 take remove"),
                            calls(2, WAITERS, "await", "getAsBoolean").answers(false))
                    .alsoTry(Checks.of(LINCHECK, "queue-offers-wake-takers")),
            named(
                            "removal-wakes-no-producer",
                            "A removal from a full queue does not wake a thread that waits for room.",
                            NEVER_STRANDED,
                            Checks.of(EXPLORE, "filled put remove"),
                            call(QUEUE, "removeAt", "signal").dropped())
                    .alsoTry(Checks.of(LINCHECK, "queue-removal-wakes-a-putter")));

    private QueueFaults() {}
}
