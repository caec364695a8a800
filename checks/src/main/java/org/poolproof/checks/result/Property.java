package org.poolproof.checks.result;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Something that a check can find broken: an {@link Invariant} of a pool, or a {@link GeneralProperty}. */
public sealed interface Property extends Labelled permits Invariant, GeneralProperty {
    String statement();

    /** Every property, in the order of reports. */
    static List<Property> all() {
        return Stream.<Property>concat(Stream.of(Invariant.values()), Stream.of(GeneralProperty.values()))
                .toList();
    }

    /** The property with this label. A label that none has is a mistake in our own code. */
    static Property labelled(String label) {
        return all().stream()
                .filter(property -> property.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no property is called " + label));
    }

    /** The labels of {@code some}, in the order of reports. */
    static List<String> labels(Collection<? extends Property> some) {
        return all().stream().filter(some::contains).map(Property::label).toList();
    }
}
