package org.poolproof.prover;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.obligation.Obligations;

/** One named claim. Its proof is worked out when it is first needed, by itself or by a theorem that rests on it. */
final class Goal {
    final String name;
    final List<String> invariants;
    final List<String> notes;
    private final Supplier<Obligations> proof;
    private @Nullable Obligations obligations;

    Goal(String name, List<String> invariants, List<String> notes, Supplier<Obligations> proof) {
        this.name = name;
        this.invariants = invariants;
        this.notes = notes;
        this.proof = proof;
    }

    static Goal lemma(Supplier<Obligations> proof) {
        return new Goal("", List.of(), List.of(), proof);
    }

    Obligations obligations() {
        if (obligations == null) {
            obligations = Obligations.attempt(proof);
        }
        return obligations;
    }
}
