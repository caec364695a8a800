package org.poolproof.checker.prove;

/** Ends a proof that can be neither completed nor refuted. Its reason becomes that of an inconclusive check. */
final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    Undecided(String reason) {
        super(reason);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
