package org.poolproof.explorer.vm;

import java.util.List;
import org.poolproof.explorer.code.Signal;

/** The program has reported a violation. The message says what went wrong, as a sentence. */
public final class Failure extends Signal {
    private final transient List<String> invariants;

    public Failure(List<String> invariants, String sentence) {
        super(sentence);
        this.invariants = invariants;
    }

    public List<String> invariants() {
        return invariants;
    }
}
