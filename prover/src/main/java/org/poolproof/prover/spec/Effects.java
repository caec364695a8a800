package org.poolproof.prover.spec;

import static org.poolproof.prover.spec.WriteRules.*;

/** What writes mean. */
public final class Effects {
    private Effects() {}
    // What a write means to the thread that made it.

    public static boolean reserves(int before, int after) {
        return count(after) > count(before);
    }

    public static boolean releases(int before, int after) {
        return count(after) < count(before);
    }

    public static boolean tidies(int before, int after) {
        return state(before) < TIDYING && state(after) >= TIDYING;
    }

    public static boolean terminates(int before, int after) {
        return state(before) != TERMINATED && state(after) == TERMINATED;
    }

    // What a thread may rely on, by the induction's hypothesis.

    /** The count includes the reader's own slot. */
    public static boolean seenWithASlot(int word) {
        return wellFormed(word) && count(word) > 0;
    }

    /** Only the thread that entered TIDYING leaves it. */
    public static boolean seenWhileTidying(int word) {
        return wellFormed(word) && state(word) == TIDYING;
    }
}
