package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.BOTH;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.GRACEFUL;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.CheckSelection.explored;
import static org.poolproof.checker.mutants.CheckSelection.proofs;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.ATOMIC_CTL;
import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.FORWARD_ONLY;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.core.Ctl.RUNNING;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in the atomic word. */
final class WordMutants {
    static final List<Mutant> ALL = List.of(
            named("increment-without-cas")
                    .says("A reservation writes the count plus one without a compare-and-set.")
                    .by(call(ATOMIC_CTL, "tryReserve", "compareAndSet").becomes("writeWithoutComparing"))
                    .breaks(COUNT_EXACT, proofs(), explored(Scenario.of(2, 1, 2, 1, NONE))),
            named("decrement-without-cas")
                    .says("A release writes the count minus one without a compare-and-set.")
                    .by(call(ATOMIC_CTL, "tryRetire", "compareAndSet").becomes("writeWithoutComparing"))
                    .breaks(COUNT_EXACT, proofs(), explored(Scenario.of(1, 0, 2, 1, GRACEFUL))),
            named("tidying-without-cas")
                    .says("The step to TIDYING is a plain write, so two threads can both take it.")
                    .by(call(ATOMIC_CTL, "tryTidy", "compareAndSet").becomes("writeWithoutComparing"))
                    .breaks(TERMINATED_ONCE, proofs(), explored(Scenario.of(1, 0, 2, 1, GRACEFUL))),
            named("state-goes-back")
                    .says("advanceRunState sets its target even where the state is already past it.")
                    .by(call(ATOMIC_CTL, "advanceRunState", "runStateOf").answers(RUNNING))
                    .breaks(FORWARD_ONLY, proofs(), explored(Scenario.of(1, 1, 2, 1, BOTH))),
            named("advance-drops-count")
                    .says("advanceRunState sets the count to 0.")
                    .by(call(ATOMIC_CTL, "advanceRunState", "workerCountOf").answers(0))
                    .breaks(COUNT_EXACT, proofs(), explored(Scenario.of(1, 1, 2, 1, GRACEFUL))),
            named("no-fresh-decision")
                    .says(
                            "A reservation that loses its compare-and-set looks again at the count, but not at the state.")
                    .by(call(ATOMIC_CTL, "tryReserve", "compareAndSet").becomes("retryOnTheCountAlone"))
                    .breaks(TERMINATED_ONCE, proofs(), explored(Scenario.of(1, 1, 2, 1, GRACEFUL))),
            named("bound-masked")
                    .says("A bound is masked to 29 bits, as in the JDK's pool, so a maximum of 2^29 allows no worker.")
                    .by(calls(2, ATOMIC_CTL, "tryReserve", "min").number(2).becomes("mask"))
                    .breaks(WITHIN_BOUND, proofs()),
            named("bound-uncapped")
                    .says("A bound above CAPACITY is taken as it is, so the count can carry into the state.")
                    .by(calls(2, ATOMIC_CTL, "tryReserve", "min").number(2).becomes("uncapped"))
                    .breaks(COUNT_EXACT, proofs()),
            named("floor-ignored")
                    .says("A worker that has timed out retires whatever the floor.")
                    .by(call(ATOMIC_CTL, "tryRetire", "max").answers(0))
                    .breaks(
                            KEEPS_CORE,
                            proofs(),
                            explored(Scenario.of(1, 1, 2, 0, NONE).tasks(2))));

    private WordMutants() {}
}
