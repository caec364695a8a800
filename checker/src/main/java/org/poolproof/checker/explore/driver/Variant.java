package org.poolproof.checker.explore.driver;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a program adds to its {@link Scenario}.
 *
 * @param awaits whether a thread that shuts down goes on to wait for termination
 * @param features constants of that program's own enum; one that is repeated asks for as many threads
 * @param facts what the books keep beyond the needs of the usual rules
 */
public record Variant(boolean awaits, List<? extends Enum<?>> features, List<PoolFact> facts) {
    public static Variant of(boolean awaits, Enum<?>... features) {
        return new Variant(awaits, List.of(features), List.of());
    }

    public Variant keeping(Collection<PoolFact> more) {
        return new Variant(
                awaits,
                features,
                Stream.concat(facts.stream(), more.stream()).distinct().sorted().toList());
    }

    public boolean has(Enum<?> feature) {
        return features.contains(feature);
    }
}
