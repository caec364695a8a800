package org.poolproof.explorer.search;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.SharedField;

/** Guesses which fields are dead, by random walks, and guesses again when a search has shown it wrong. */
final class Guesses {
    private static final int LEAST_WALKS = 20;
    private static final int MOST_WALKS = 20_000;
    private static final int STATES_A_WALK = 32;

    /** After so many searches that were lost to a wrong guess, no field is erased. */
    private static final int MOST_WRONG = 8;

    private final Space origin;
    private final SearchLimits limits;
    private final Scout scout = new Scout();
    private final Set<SharedField> neverErased = new HashSet<>();
    private @Nullable DeadFields deadFields;
    private int changesSeen;
    private int wrong;

    Guesses(Space origin, SearchLimits limits) {
        this.origin = origin;
        this.limits = limits;
    }

    /** Null before the first guess, and after too many wrong ones. */
    @Nullable
    DeadFields deadFields() {
        return deadFields;
    }

    /** The effort is in proportion to the {@code states} that a search has just spent. */
    void make(int states) {
        int walks = Math.min(MOST_WALKS, LEAST_WALKS + states / STATES_A_WALK);
        Space space = origin.afresh();
        try {
            for (int walk = 0; walk < walks; walk++) {
                limits.check(space, states, 0, 0);
                // The later walks try the guess out.
                if (walk >= walks / 2
                        && (deadFields == null
                                || changesSeen != origin.futures().changes())) {
                    renew();
                    space.erase(deadFields);
                }
                try {
                    scout.roam(space, walk);
                } catch (SharedField.WasErased e) {
                    learn(e.field);
                }
            }
        } catch (LimitReached limit) {
            // The search will meet it too.
        }
        renew();
    }

    void correct(SharedField field, int states) {
        learn(field);
        if (++wrong < MOST_WRONG) {
            make(states);
        }
    }

    /** If no thread's future has changed, the object must have passed to another thread. */
    private void learn(SharedField field) {
        if (changesSeen == origin.futures().changes() && !neverErased.add(field)) {
            // It was erased as a thread's own, and read as another's; or the other way round.
            neverErased.add(new SharedField(field.type(), field.slot(), !field.ofItself()));
        }
        deadFields = null;
    }

    private void renew() {
        changesSeen = origin.futures().changes();
        deadFields = new DeadFields(origin.machine.objectShapes(), origin.futures(), neverErased);
    }
}
