package org.poolproof.checker.report;

import java.util.Locale;

/** The judgement of a whole run. */
public enum Status {
    PASSED(0),
    VIOLATED(1),
    INCONCLUSIVE(3);

    private final int exitStatus;

    Status(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    public int exitStatus() {
        return exitStatus;
    }

    /** The name in reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
