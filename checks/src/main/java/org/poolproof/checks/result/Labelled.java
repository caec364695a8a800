package org.poolproof.checks.result;

import java.util.Locale;

/** A constant of an enum that people read or type. */
public interface Labelled {
    String name();

    /** The name in reports, in docs and on the command line, such as {@code never-stranded}. */
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
