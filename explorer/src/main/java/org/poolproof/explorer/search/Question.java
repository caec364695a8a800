package org.poolproof.explorer.search;

import java.util.List;

/** Something that is asked of the views that a program gives of its states, and judged outside the interpreter. */
public interface Question {
    enum Kind {
        /** Does every state meet it? */
        INVARIANT,
        /** Does some state? */
        REACHABLE,
        /** Does every fair run come to a state that does? */
        EVENTUALLY,
        /** Does every step, from the view before it to the view after it? */
        STEP
    }

    /** What {@code Program.view} gave for a state, and whether no thread has to move in it. */
    record View(List<Integer> numbers, boolean atRest) {}

    Kind kind();

    /** The name that it goes by among the invariants. */
    String name();

    /** Takes two views for a step, and else one. It may throw an {@code Unsupported}, and is then left open. */
    boolean isMetBy(List<View> views);

    /** What it read in these views, as a clause. */
    String reading(List<View> views);
}
