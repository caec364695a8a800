package org.poolproof.explorer.vm;

import java.util.List;

/** The program has reported a violation. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<String> invariants;
    private final String sentence;

    public Failure(List<String> invariants, String sentence) {
        super(sentence, null, false, false);
        this.invariants = invariants;
        this.sentence = sentence;
    }

    public List<String> invariants() {
        return invariants;
    }

    public String sentence() {
        return sentence;
    }
}
