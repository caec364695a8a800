package org.poolproof.stress.rig;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.poolproof.checks.result.Invariant;

/**
 * What the gate must know about a jcstress test. Besides this, the description of each forbidden outcome begins with the
 * invariants that it refutes, as in {@code "one-fate, terminates: ..."}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RaceSpec {
    /** The invariants that the test checks. */
    String[] invariants();

    /** Patterns of allowed outcomes, at least two. A run that does not show each of them has not seen the race. */
    String[] sides();

    /** What the test works on. */
    Scope scope();

    /** The invariant that is refuted if an actor never returns. */
    Invariant ifStuck() default Invariant.TERMINATES;
}
