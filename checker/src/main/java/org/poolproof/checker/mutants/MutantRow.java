package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.MutantResult.Attempt;
import org.poolproof.checks.result.MutantResult.Status;

/** A row of the table, while layers are still being tried. */
final class MutantRow {
    final Mutant mutant;
    final MutatedClasses mutated;

    /** Why no layer can catch this mutant, if it is known to be equivalent. */
    final @Nullable String equivalent;

    /** Says that the prover passes, or may pass, what the explorer has refuted. */
    @Nullable
    String contradiction;

    private final List<Attempt> attempts = new ArrayList<>();

    MutantRow(Mutant mutant, MutatedClasses mutated, @Nullable String equivalent) {
        this.mutant = mutant;
        this.mutated = mutated;
        this.equivalent = equivalent;
    }

    void add(Attempt attempt) {
        attempts.add(attempt);
    }

    boolean hasTried(Layer layer) {
        return attempts.stream().anyMatch(attempt -> attempt.layer() == layer);
    }

    boolean isCaught() {
        return attempts.stream().anyMatch(attempt -> attempt.status() == Status.CAUGHT);
    }

    MutantResult toFault(List<String> repeat) {
        // What makes a weakening safe is the search, which must so have ended.
        boolean unfounded = Weakenings.isOne(mutant)
                && attempts.stream().anyMatch(attempt -> attempt.status() == Status.INCONCLUSIVE);
        return fault(mutant, attempts, unfounded ? null : equivalent, repeat);
    }

    /** The row of a fault about which nothing can be said. It makes the run inconclusive. */
    static MutantResult undecided(Mutant mutant, String reason, List<String> repeat) {
        return fault(mutant, List.of(new Attempt(Layer.PROVE, Status.INCONCLUSIVE, 0, reason)), null, repeat);
    }

    /** The row of a fault that the budget did not reach. */
    static MutantResult notReached(Mutant mutant, List<String> repeat) {
        return fault(
                mutant,
                List.of(new Attempt(Layer.PROVE, Status.INCONCLUSIVE, 0, Runner.BUDGET_SPENT, true)),
                null,
                repeat);
    }

    private static MutantResult fault(
            Mutant mutant, List<Attempt> attempts, @Nullable String equivalent, List<String> repeat) {
        return new MutantResult(mutant.name(), mutant.sentence(), mutant.invariant(), attempts, equivalent, repeat);
    }
}
