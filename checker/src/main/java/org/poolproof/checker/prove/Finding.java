package org.poolproof.checker.prove;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;

/**
 * What became of some obligations. They are proved if nothing is refuted and there is no doubt.
 *
 * @param refuted the first counterexample to each invariant, by the invariant's label
 * @param doubt why the first undecided obligation is so
 */
record Finding(
        long obligations,
        Map<String, Trace> refuted,
        @Nullable String doubt) {
    static final Finding NOTHING = proved(0);

    static Finding proved(long obligations) {
        return new Finding(obligations, Map.of(), null);
    }

    static Finding refuted(String invariant, String summary, String account) {
        return new Finding(1, Map.of(invariant, new Trace(summary, List.of(), account)), null);
    }

    static Finding undecided(String reason) {
        return new Finding(0, Map.of(), reason);
    }

    static Finding attempt(Supplier<Finding> proof) {
        try {
            return proof.get();
        } catch (Undecided e) {
            return undecided(e.reason());
        }
    }

    Finding and(Finding other) {
        Map<String, Trace> both = new LinkedHashMap<>(refuted);
        other.refuted.forEach(both::putIfAbsent);
        return new Finding(obligations + other.obligations, both, doubt != null ? doubt : other.doubt);
    }
}
