package org.poolproof.checker.mutants;

import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.Edit.makePlain;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.ATOMIC_CTL;
import static org.poolproof.checker.mutants.Targets.SEGMENT;
import static org.poolproof.checker.mutants.Targets.WAITERS;
import static org.poolproof.checker.mutants.Targets.WORKER;
import static org.poolproof.checker.mutants.Targets.WORKER_SET;
import static org.poolproof.checker.mutants.Weakenings.weaken;
import static org.poolproof.checks.result.GeneralProperty.AS_DOCUMENTED;
import static org.poolproof.checks.result.Invariant.TERMINATES;

import java.util.List;

/** Faults that no sequentially consistent run shows. */
final class OrderMutants {
    static final List<Mutant> ALL = List.of(
            named("idle-flag-lazy")
                    .says("A worker marks itself idle by a release write, so it and a shutdown can miss each other.")
                    .by(weaken(WORKER, "markIdle", "flag", "setVolatile", "setRelease"))
                    .breaks(TERMINATES, explored("(idle worker against shutdown)")),
            named("word-read-plain")
                    .says("The word is read by getPlain, so a loop on isShutdown may never end.")
                    .by(weaken(ATOMIC_CTL, "get", "word", "getVolatile", "getPlain"))
                    .breaks(TERMINATES, explored("(polling the pool size)")),
            named("pool-size-not-volatile")
                    .says("The field that counts the workers is plain, so a loop on getPoolSize may never end.")
                    .by(makePlain(WORKER_SET, "size"))
                    .breaks(TERMINATES, explored("(polling the pool size)")),
            named("slot-read-acquire")
                    .says("A slot of the queue is read by getAcquire, so a sleeper's last look can miss an offer.")
                    .by(weaken(SEGMENT, "get", "SLOT", "getVolatile", "getAcquire"))
                    .breaks(TERMINATES, explored("(offer against take)")),
            named("spinner-flag-lazy")
                    .says(
                            "A spinner clears its flag by a release write, so a signal can count on it after its last look.")
                    .by(weaken(WAITERS, "spin", "spinning", "setVolatile", "setRelease"))
                    .breaks(AS_DOCUMENTED, explored("(a spinner and a sleeper)")));

    private OrderMutants() {}
}
