package org.poolproof.stress.run;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.Outcome;
import org.poolproof.checks.result.Property;
import org.poolproof.stress.rig.RaceSpec;

/** A race as its annotations describe it. Reading them runs none of its code. */
record RaceInfo(Class<?> type) {
    /** The name in reports and filters. */
    String name() {
        return type.getSimpleName();
    }

    RaceSpec declared() {
        return requireNonNull(type.getAnnotation(RaceSpec.class), () -> name() + " has no @RaceSpec");
    }

    String description() {
        return requireNonNull(type.getAnnotation(Description.class), () -> name() + " has no @Description")
                .value();
    }

    List<String> actors() {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Actor.class))
                .map(Method::getName)
                .toList();
    }

    /** Whether it needs more than two processors, which keeps it out of the default set. */
    boolean isWide() {
        return actors().size() > 2;
    }

    /** The class that jcstress's annotation processor generates to run it. */
    String runner() {
        return type.getName().replace('$', '_') + "_jcstress";
    }

    /** Its own outcomes, and those that it shares through {@link JCStressMeta}. */
    List<Outcome> outcomes() {
        List<Outcome> outcomes = new ArrayList<>(List.of(type.getAnnotationsByType(Outcome.class)));
        JCStressMeta shared = type.getAnnotation(JCStressMeta.class);
        if (shared != null) {
            outcomes.addAll(List.of(shared.value().getAnnotationsByType(Outcome.class)));
        }
        return outcomes;
    }

    /** The first outcome with a pattern that matches {@code id}, or else the one that has none. */
    Optional<Outcome> describe(String id) {
        return first(id::matches).or(() -> first(String::isEmpty));
    }

    private Optional<Outcome> first(Predicate<String> pattern) {
        return outcomes().stream()
                .filter(outcome -> Stream.of(outcome.id()).anyMatch(pattern))
                .findFirst();
    }

    /** The labels of the invariants that it checks. */
    List<String> invariants() {
        return known(declared().invariants());
    }

    /** The invariants with which the description of a forbidden outcome begins. */
    static List<String> refutedBy(String description) {
        return known(description.substring(0, description.indexOf(':')).split(", ", -1));
    }

    private static List<String> known(String[] labels) {
        return Stream.of(labels).map(Property::labelled).map(Property::label).toList();
    }
}
