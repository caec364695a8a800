package org.poolproof.prover.obligation;

/** Ends a proof that can be neither completed nor refuted. Its reason becomes that of an inconclusive check. */
public final class Inconclusive extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Inconclusive(String reason) {
        super(reason);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
