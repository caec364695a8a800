package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.Edit.makePlain;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.ATOMIC_CTL;
import static org.poolproof.checker.mutants.Targets.SEGMENT;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checker.mutants.Targets.WORKER;
import static org.poolproof.checker.mutants.Targets.WORKER_SET;
import static org.poolproof.checker.mutants.Weakenings.weaken;
import static org.poolproof.checks.result.Invariant.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.TERMINATES;
import static org.poolproof.checks.result.Layer.EXPLORE;

import java.util.List;

/** Faults that no sequentially consistent run shows. */
final class OrderMutants {
    static final List<Mutant> ALL = List.of(
            named(
                    "idle-flag-lazy",
                    "A worker marks itself idle by a release write, so it and a shutdown can miss each other.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "(idle worker against shutdown)"),
                    weaken(WORKER, "markIdle", "flag", "setVolatile", "setRelease")),
            named(
                    "word-read-plain",
                    "The word is read by getPlain, so a loop on isShutdown may never end.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "(polling the pool size)"),
                    weaken(ATOMIC_CTL, "get", "word", "getVolatile", "getPlain")),
            named(
                    "pool-size-not-volatile",
                    "The field that counts the workers is plain, so a loop on getPoolSize may never end.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "(polling the pool size)"),
                    makePlain(WORKER_SET, "size")),
            named(
                    "slot-read-acquire",
                    "A slot of the queue is read by getAcquire, so a sleeper's last look can miss an offer.",
                    TERMINATES,
                    CheckSelection.of(EXPLORE, "(offer against take)"),
                    weaken(SEGMENT, "get", "SLOT", "getVolatile", "getAcquire")),
            named(
                    "spinner-flag-lazy",
                    "A spinner clears its flag by a release write, so a signal can count on it after its last look.",
                    AS_DOCUMENTED,
                    CheckSelection.of(EXPLORE, "(a spinner and a sleeper)"),
                    weaken(WAITERS, "spin", "spinning", "setVolatile", "setRelease")));

    private OrderMutants() {}
}
