package org.poolproof.explorer.search;

import org.poolproof.explorer.code.Signal;

/** A state needs more than a look at what the threads of a search share, so it is left to the search's own thread. */
final class Deferred extends Signal {
    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace.
    static final Deferred INSTANCE = new Deferred();

    private Deferred() {}
}
