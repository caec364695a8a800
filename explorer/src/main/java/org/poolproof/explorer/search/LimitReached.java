package org.poolproof.explorer.search;

import org.poolproof.explorer.code.Signal;

/** The search cannot go on. The message says why, as a clause. */
final class LimitReached extends Signal {
    private final String why;
    private final boolean ofMeans;

    LimitReached(String why) {
        this(why, false);
    }

    private LimitReached(String why, boolean ofMeans) {
        super(why);
        this.why = why;
        this.ofMeans = ofMeans;
    }

    /** Time, memory or the allowed states have run out, as it would for any larger search. */
    static LimitReached ofMeans(String why) {
        return new LimitReached(why, true);
    }

    String why() {
        return why;
    }

    boolean isOfMeans() {
        return ofMeans;
    }
}
