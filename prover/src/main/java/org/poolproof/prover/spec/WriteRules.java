package org.poolproof.prover.spec;

/** Which words there can be, and which writes are allowed. It calls nothing in core, so no fault there can bend it. */
public final class WriteRules {
    static final int RUNNING = -1;
    static final int SHUTDOWN = 0;
    static final int STOP = 1;
    static final int TIDYING = 2;
    static final int TERMINATED = 3;
    static final int COUNT_BITS = 29;
    static final int CAPACITY = (1 << COUNT_BITS) - 1;

    private WriteRules() {}

    /** The state of a word, from -1 for RUNNING to 3 for TERMINATED. Lower values name no state. */
    public static int state(int word) {
        return word >> COUNT_BITS;
    }

    public static int count(int word) {
        return word & CAPACITY;
    }

    /** The inductive invariant. Each access may find any word that meets it. */
    public static boolean wellFormed(int word) {
        return state(word) >= RUNNING && (state(word) < TIDYING || count(word) == 0);
    }

    // The rules that every write must keep.

    public static boolean forwardOnly(int before, int after) {
        return switch (state(after) - state(before)) {
            case 0, 1 -> true;
            case 2 -> state(after) == STOP || state(after) == TIDYING;
            default -> false;
        };
    }

    public static boolean countMovesByOne(int before, int after) {
        int change = count(after) - count(before);
        return change == 0 || (state(after) == state(before) && (change == 1 || change == -1));
    }

    public static boolean tidiesOnceAtZero(int before, int after) {
        if (state(before) >= TIDYING) {
            return state(after) >= TIDYING && count(after) == 0;
        }
        return state(after) < TIDYING || (state(after) == TIDYING && count(before) == 0 && count(after) == 0);
    }
}
