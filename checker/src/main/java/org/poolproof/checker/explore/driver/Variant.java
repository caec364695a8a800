package org.poolproof.checker.explore.driver;

import java.util.List;

/**
 * What a program adds to its {@link Scenario}.
 *
 * @param awaits whether a thread that shuts down goes on to wait for termination
 * @param features constants of that program's own enum; one that is repeated asks for as many threads
 * @param observed whether the books keep the counts that a conjecture reads
 */
public record Variant(boolean awaits, List<? extends Enum<?>> features, boolean observed) {
    public static Variant of(boolean awaits, Enum<?>... features) {
        return new Variant(awaits, List.of(features), false);
    }

    public boolean has(Enum<?> feature) {
        return features.contains(feature);
    }
}
