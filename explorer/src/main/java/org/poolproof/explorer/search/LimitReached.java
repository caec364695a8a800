package org.poolproof.explorer.search;

/** The search cannot go on. The message says why, as a clause. */
final class LimitReached extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String why;
    private final boolean ofMeans;

    LimitReached(String why) {
        this(why, false);
    }

    private LimitReached(String why, boolean ofMeans) {
        super(why, null, false, false);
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
