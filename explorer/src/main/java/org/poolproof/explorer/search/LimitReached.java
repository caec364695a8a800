package org.poolproof.explorer.search;

import java.util.Locale;
import org.poolproof.explorer.code.Signal;

/** The search cannot go on. The message says why, as a clause. */
final class LimitReached extends Signal {

    private final boolean ofMeans;

    LimitReached(String why) {
        this(why, false);
    }

    private LimitReached(String why, boolean ofMeans) {
        super(why);

        this.ofMeans = ofMeans;
    }

    /** Time, memory or the allowed states have run out, as it would for any larger search. */
    static LimitReached ofMeans(String why) {
        return new LimitReached(why, true);
    }

    /** Why it stopped, and how far it had got. */
    String withProgress(int steps, int states) {
        return String.format(Locale.ROOT, "%s; no violation within %d steps, after %,d states", text(), steps, states);
    }

    boolean isOfMeans() {
        return ofMeans;
    }
}
