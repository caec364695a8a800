package org.poolproof.lincheck;

/** The exception that a race makes a task, a hook or a thread factory throw. */
final class Planted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Planted() {
        super("planted by the race", null, false, false);
    }
}
