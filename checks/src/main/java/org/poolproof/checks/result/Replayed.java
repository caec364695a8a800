package org.poolproof.checks.result;

/** What came of forcing a counterexample on a real JVM. */
public enum Replayed implements Labelled {
    /** The JVM took the steps, and showed the fault. */
    CONFIRMED,
    /** It went another way, or showed no fault. */
    DIVERGED,
    /** The counterexample needs something that a debugger cannot bring about. */
    IMPOSSIBLE
}
