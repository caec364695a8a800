package org.poolproof.stress.rig;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.poolproof.checks.result.Invariant;

/**
 * What the gate must know about a jcstress test. Besides this, the description of each forbidden outcome begins with the
 * invariants that it refutes, as in {@code "one-fate, terminates: ..."}.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RaceSpec {
    /** What a race of a submission against a shutdown puts to the test. */
    String OF_A_SHUTDOWN = "one-fate, never-stranded, closed-after-shutdown, terminated-once, terminates";

    /** The invariants that the test checks, in the same form. By default, those that its own outcomes can refute. */
    String invariants() default "";

    /**
     * Patterns of allowed outcomes, at least two. A run that does not show each of them has not seen the race. By
     * default, those of its {@code ACCEPTABLE} outcomes.
     */
    String[] sides() default {};

    /** What the test works on. By default it says nothing about any pool but ours. */
    Scope scope() default Scope.OUR_POOL;

    /** The invariant that is refuted if an actor never returns. */
    Invariant ifStuck() default Invariant.TERMINATES;
}
