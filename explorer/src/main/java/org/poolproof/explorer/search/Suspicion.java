package org.poolproof.explorer.search;

import org.poolproof.explorer.code.Signal;

/** A search that cannot tell a counterexample step by step has met a fault. */
final class Suspicion extends Signal {
    final transient Corridor corridor;

    Suspicion(Corridor corridor) {
        this.corridor = corridor;
    }
}
