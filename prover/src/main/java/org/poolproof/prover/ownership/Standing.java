package org.poolproof.prover.ownership;

/** What an activation holds, and so what it may rely on in each word that it finds. */
enum Standing {
    NOTHING("wellFormed"),
    SLOT("seenWithASlot"),
    /** A slot, whose holder has made a timed wait. */
    SLOT_AFTER_TIMED_WAIT("seenWithASlot"),
    /** It has moved the word to TIDYING, and has yet to run the hook. */
    HOOK_DUE("seenWhileTidying"),
    /** It has run the hook, and has yet to move the word to TERMINATED. */
    HOOK_RUN("seenWhileTidying");

    /** The method of {@code WriteRules} that is true of each word it finds. */
    final String sees;

    Standing(String sees) {
        this.sees = sees;
    }

    boolean holdsSlot() {
        return this == SLOT || this == SLOT_AFTER_TIMED_WAIT;
    }
}
