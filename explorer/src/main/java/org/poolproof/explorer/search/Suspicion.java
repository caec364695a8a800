package org.poolproof.explorer.search;

/** A search that cannot tell a counterexample step by step has met a fault. */
final class Suspicion extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient Corridor corridor;

    Suspicion(Corridor corridor) {
        super(null, null, false, false);
        this.corridor = corridor;
    }
}
