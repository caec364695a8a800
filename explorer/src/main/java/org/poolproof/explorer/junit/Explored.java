package org.poolproof.explorer.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.explorer.Reduction;

/**
 * A test whose body is run in every interleaving, in place of once. The constructor and the methods marked
 * {@code BeforeAll}, {@code BeforeEach} and {@code AfterEach} are explored with it; none of them may take parameters.
 *
 * <p>A violation fails the test with its trace, and an inconclusive search with its reason. A pass prints what it rests
 * on.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(ExploredExtension.class)
public @interface Explored {
    /**
     * The outcomes that the body must be able to report, and no others.
     *
     * @return nothing if any will do
     */
    String[] outcomes() default {};

    /**
     * When to give up as inconclusive.
     *
     * @return a number of states
     */
    long maxStates() default Long.MAX_VALUE;

    /**
     * When to give up as inconclusive.
     *
     * @return a number of seconds
     */
    long seconds() default 120;

    /**
     * Whether models may stand in for some of the JDK's classes.
     *
     * @return false to run the JDK's own code everywhere
     */
    boolean models() default true;

    /**
     * The reductions to switch off.
     *
     * @return nothing for the smallest search
     */
    Reduction[] without() default {};

    /**
     * The memory model.
     *
     * @return true for sequential consistency in place of Java's
     */
    boolean sequentiallyConsistent() default false;

    /**
     * Whether a data race is itself a violation. This overrides {@link #sequentiallyConsistent}.
     *
     * @return true to fail on a race that leads to nothing wrong, too
     */
    boolean raceFree() default false;

    /**
     * The classes whose methods are taken to do nothing, such as a logging library's.
     *
     * @return how their names begin
     */
    String[] silence() default {};
}
