package org.poolproof.checker.explore;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.poolproof.checks.run.MethodName;
import org.poolproof.explorer.search.Question;

/** A user's method on {@link PoolState}s, and what is asked about it. */
public record Conjecture(Question.Kind kind, MethodName method) {
    /** Finds the method that {@code text} names, and makes sure of its signature. None of the user's code runs. */
    public static Conjecture find(Question.Kind kind, String text, List<Path> classPath) {
        return new Conjecture(kind, MethodName.predicate(option(kind), text, classPath, PoolState.class, arity(kind)));
    }

    /** The same for one that has only been named. */
    public Conjecture found(List<Path> classPath) {
        return find(kind, method.toString(), classPath);
    }

    static int arity(Question.Kind kind) {
        return kind == Question.Kind.STEP ? 2 : 1;
    }

    private static String option(Question.Kind kind) {
        return "--" + kind.name().toLowerCase(Locale.ROOT);
    }

    List<String> arguments() {
        return List.of(option(kind), method.toString());
    }

    /** Its name among the invariants: the method's, after the kind of any question but an invariant. */
    String name() {
        return kind == Question.Kind.INVARIANT ? method.toString() : toString().substring(2);
    }

    @Override
    public String toString() {
        return String.join(" ", arguments());
    }
}
