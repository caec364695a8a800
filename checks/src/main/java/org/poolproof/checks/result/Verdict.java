package org.poolproof.checks.result;

/** How a check ended. The three passes differ in strength, and each layer may give only its own. */
public enum Verdict implements Labelled {
    PROVED,
    EXHAUSTED,
    SAMPLED,
    VIOLATED,
    INCONCLUSIVE;

    public boolean passed() {
        return this != VIOLATED && this != INCONCLUSIVE;
    }
}
