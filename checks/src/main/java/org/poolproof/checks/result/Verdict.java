package org.poolproof.checks.result;

import java.util.Locale;

/** How a check ended. The three passes differ in strength, and each layer may give only its own. */
public enum Verdict {
    PROVED,
    EXHAUSTED,
    SAMPLED,
    VIOLATED,
    INCONCLUSIVE;

    public boolean passed() {
        return this != VIOLATED && this != INCONCLUSIVE;
    }

    /** The name in reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
