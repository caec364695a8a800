package org.poolproof.stress.gate;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.Outcome;
import org.poolproof.stress.rig.Race;

/** A race as its annotations describe it. Reading them runs none of its code. */
public record RaceInfo(Class<?> type) {
    /** The name in reports and filters. */
    public String name() {
        return type.getSimpleName();
    }

    public Race declared() {
        return requireNonNull(type.getAnnotation(Race.class), () -> name() + " has no @Race");
    }

    public String description() {
        return requireNonNull(type.getAnnotation(Description.class), () -> name() + " has no @Description")
                .value();
    }

    public List<String> actors() {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Actor.class))
                .map(Method::getName)
                .toList();
    }

    /** Whether it needs more than two processors, which keeps it out of the default set. */
    public boolean isWide() {
        return actors().size() > 2;
    }

    /** The class that jcstress's annotation processor generates to run it. */
    public String runner() {
        return type.getName().replace('$', '_') + "_jcstress";
    }

    /** Its own outcomes, and those that it shares through {@link JCStressMeta}. */
    public List<Outcome> outcomes() {
        List<Outcome> outcomes = new ArrayList<>(List.of(type.getAnnotationsByType(Outcome.class)));
        JCStressMeta shared = type.getAnnotation(JCStressMeta.class);
        if (shared != null) {
            outcomes.addAll(List.of(shared.value().getAnnotationsByType(Outcome.class)));
        }
        return outcomes;
    }
}
