package org.poolproof.explorer.search;

import org.jspecify.annotations.Nullable;

/** A claim about every state, judged outside the interpreter. */
public interface Conjecture {
    /** The name that it goes by among the invariants. */
    String name();

    /** Null if it holds for a state with this {@code Program.view} ; otherwise a sentence on that state. */
    @Nullable
    String refutation(int[] view);
}
