package org.poolproof.checker.mutants;

import static org.poolproof.checker.explore.driver.Scenario.Shutdown.BOTH;
import static org.poolproof.checker.explore.driver.Scenario.Shutdown.NONE;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.CallEdits.calls;
import static org.poolproof.checker.mutants.Mutant.named;
import static org.poolproof.checker.mutants.Targets.ATOMIC_CTL;
import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.FORWARD_ONLY;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.checks.result.Layer.PROVE;
import static org.poolproof.core.Ctl.RUNNING;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** Faults in the atomic word. */
final class WordMutants {
    static final List<Mutant> ALL = List.of(
            named(
                            "increment-without-cas",
                            "A reservation writes the count plus one without a compare-and-set.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "tryReserve", "compareAndSet").becomes("writeWithoutComparing"))
                    .alsoTry(CheckSelection.of(Scenario.builder().shutdown(NONE))),
            named(
                            "decrement-without-cas",
                            "A release writes the count minus one without a compare-and-set.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "tryRetire", "compareAndSet").becomes("writeWithoutComparing"))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1).core(0))),
            named(
                            "tidying-without-cas",
                            "The step to TIDYING is a plain write, so two threads can both take it.",
                            TERMINATED_ONCE,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "tryTidy", "compareAndSet").becomes("writeWithoutComparing"))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1).core(0))),
            named(
                            "state-goes-back",
                            "advanceRunState sets its target even where the state is already past it.",
                            FORWARD_ONLY,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "advanceRunState", "runStateOf").answers(RUNNING))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1).shutdown(BOTH))),
            named(
                            "advance-drops-count",
                            "advanceRunState sets the count to 0.",
                            COUNT_EXACT,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "advanceRunState", "workerCountOf").answers(0))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1))),
            named(
                            "no-fresh-decision",
                            "A reservation that loses its compare-and-set looks again at the count, but not at the state.",
                            TERMINATED_ONCE,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "tryReserve", "compareAndSet").becomes("retryOnTheCountAlone"))
                    .alsoTry(CheckSelection.of(Scenario.builder().submitters(1))),
            named(
                    "bound-masked",
                    "A bound is masked to 29 bits, as in the JDK's pool, so a maximum of 2^29 allows no worker.",
                    WITHIN_BOUND,
                    CheckSelection.of(PROVE),
                    calls(2, ATOMIC_CTL, "tryReserve", "min").number(2).becomes("mask")),
            named(
                    "bound-uncapped",
                    "A bound above CAPACITY is taken as it is, so the count can carry into the state.",
                    COUNT_EXACT,
                    CheckSelection.of(PROVE),
                    calls(2, ATOMIC_CTL, "tryReserve", "min").number(2).becomes("uncapped")),
            named(
                            "floor-ignored",
                            "A worker that has timed out retires whatever the floor.",
                            KEEPS_CORE,
                            CheckSelection.of(PROVE),
                            call(ATOMIC_CTL, "tryRetire", "max").answers(0))
                    .alsoTry(CheckSelection.of(
                            Scenario.builder().submitters(1).tasks(2).queue(0).shutdown(NONE))));

    private WordMutants() {}
}
