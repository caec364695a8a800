package org.poolproof.explorer.code;

/** The code does something that the explorer cannot follow. The message names it, as a noun phrase. */
public class Unsupported extends Signal {

    public Unsupported(String what) {
        super(what);
    }

    /** Why the search is inconclusive, as a clause. */
    public String reason() {
        return "it cannot follow " + text();
    }
}
