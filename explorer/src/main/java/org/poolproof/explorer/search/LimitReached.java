package org.poolproof.explorer.search;

/** The search cannot go on. The message says why, as a clause. */
final class LimitReached extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String why;

    LimitReached(String why) {
        super(why, null, false, false);
        this.why = why;
    }

    String why() {
        return why;
    }
}
