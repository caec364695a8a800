package org.poolproof.checker.prove.spec;

/** Lets a law say which inputs it speaks of. */
public final class Premise {
    private Premise() {}

    /** Limits the calling law to inputs that meet {@code condition}. If none is left, the law is inconclusive. */
    public static void assume(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("the inputs are outside the law's premise");
        }
    }
}
