package org.poolproof.explorer.search;

/** A state needs more than a look at what the threads of a search share, so it is left to the search's own thread. */
final class Deferred extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace.
    static final Deferred INSTANCE = new Deferred();

    private Deferred() {
        super(null, null, false, false);
    }
}
