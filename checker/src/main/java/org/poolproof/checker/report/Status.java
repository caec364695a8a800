package org.poolproof.checker.report;

import org.poolproof.checks.result.Labelled;

/** The judgement of a whole run. */
public enum Status implements Labelled {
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
}
