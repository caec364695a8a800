package org.poolproof.checker.mutants;

/** The code under check is not what a fault was written for. The message says how it differs. */
final class DoesNotApply extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DoesNotApply(String message) {
        super(message);
    }
}
