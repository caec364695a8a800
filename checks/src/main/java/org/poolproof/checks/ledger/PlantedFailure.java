package org.poolproof.checks.ledger;

/**
 * What a race makes a task, a hook or a thread factory throw. It has no stack trace, which would take longer to fill in
 * than the race lasts.
 */
public final class PlantedFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PlantedFailure() {
        super("planted by the race", null, false, false);
    }
}
