package org.poolproof.prover.obligation;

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
public record Obligations(
        long count, Map<String, Trace> refuted, @Nullable String doubt) {
    public static final Obligations NOTHING = proved(0);

    public static Obligations proved(long count) {
        return new Obligations(count, Map.of(), null);
    }

    public static Obligations refuted(String invariant, String summary, String account) {
        return new Obligations(1, Map.of(invariant, new Trace(summary, List.of(), account)), null);
    }

    public static Obligations undecided(String reason) {
        return new Obligations(0, Map.of(), reason);
    }

    public static Obligations attempt(Supplier<Obligations> proof) {
        try {
            return proof.get();
        } catch (Inconclusive e) {
            return undecided(e.reason());
        }
    }

    public boolean areProved() {
        return refuted.isEmpty() && doubt == null;
    }

    public Obligations and(Obligations other) {
        Map<String, Trace> both = new LinkedHashMap<>(refuted);
        other.refuted.forEach(both::putIfAbsent);
        return new Obligations(count + other.count, both, doubt != null ? doubt : other.doubt);
    }

    /** What these say of one claim. A refuted hypothesis leaves it open, not refuted. */
    public Obligations about(String claim, List<String> hypotheses) {
        Trace counterexample = refuted.get(claim);
        if (counterexample != null) {
            return new Obligations(count, Map.of(claim, counterexample), null);
        }
        return hypotheses.stream()
                .filter(refuted::containsKey)
                .findFirst()
                .map(hypothesis -> undecided("its proof rests on " + hypothesis + ", which is refuted"))
                .orElse(new Obligations(count, Map.of(), doubt));
    }
}
