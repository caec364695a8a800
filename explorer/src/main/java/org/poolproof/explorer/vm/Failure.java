package org.poolproof.explorer.vm;

import java.util.List;
import org.poolproof.explorer.code.Signal;

/** The program has reported a violation. */
public final class Failure extends Signal {
    private final transient List<String> invariants;
    private final String sentence;

    public Failure(List<String> invariants, String sentence) {
        super(sentence);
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
