package org.poolproof.explorer.programs;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What the explorer must say of a program. With nothing given, it is exhausted and reports no outcome. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Expect {
    /** Exactly its outcomes. */
    String[] value() default {};

    /** Words of the sentence of its violation. */
    String violated() default "";

    /** Words of the reason why it is inconclusive. */
    String inconclusive() default "";

    /** Words of one of its notes. */
    String note() default "";

    /** The first release of Java that can run it. */
    int since() default 17;
}
