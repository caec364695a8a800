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
import org.openjdk.jcstress.annotations.Expect;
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

    /** The patterns of the outcomes that a run must show. */
    List<String> sides() {
        String[] named = declared().sides();
        return named.length > 0
                ? List.of(named)
                : own(Expect.ACCEPTABLE)
                        .flatMap(outcome -> Stream.of(outcome.id()))
                        .toList();
    }

    /** The labels of the invariants that it checks. */
    List<String> invariants() {
        String named = declared().invariants();
        return named.isEmpty() ? refutedBy(own(Expect.FORBIDDEN).map(Outcome::desc)) : known(named);
    }

    private Stream<Outcome> own(Expect grade) {
        return Stream.of(type.getAnnotationsByType(Outcome.class)).filter(outcome -> outcome.expect() == grade);
    }

    /** The invariants with which the descriptions of forbidden outcomes begin, each once. */
    static List<String> refutedBy(Stream<String> descriptions) {
        return descriptions
                .flatMap(description -> known(description.substring(0, description.indexOf(':'))).stream())
                .distinct()
                .toList();
    }

    private static List<String> known(String labels) {
        return Stream.of(labels.split(", ", -1))
                .map(Property::labelled)
                .map(Property::label)
                .toList();
    }
}
