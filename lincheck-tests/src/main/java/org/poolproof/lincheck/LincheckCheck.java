package org.poolproof.lincheck;

import java.util.List;

/** One check. Lincheck instruments the whole JVM, so only one may run at a time. */
public interface LincheckCheck {
    String name();

    /** The names of the promises that it checks. */
    List<String> promises();

    Outcome run(Effort effort);
}
