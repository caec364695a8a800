package org.poolproof.explorer.code;

/** The code does something that the explorer cannot follow. The message names it, as a noun phrase. */
public class Unsupported extends Signal {
    private final String what;

    public Unsupported(String what) {
        super(what);
        this.what = what;
    }

    public String what() {
        return what;
    }
}
