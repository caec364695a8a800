package org.poolproof.core;

/** The states of a pool, in the order in which it passes through them. */
public enum RunState {
    /** Accepts new tasks and runs queued ones. */
    RUNNING(Ctl.RUNNING),
    /** Rejects new tasks and runs queued ones. */
    SHUTDOWN(Ctl.SHUTDOWN),
    /** Rejects new tasks, hands back queued ones and interrupts running ones. */
    STOP(Ctl.STOP),
    /** No worker is left, and the termination hook is running. */
    TIDYING(Ctl.TIDYING),
    /** The termination hook has ended. */
    TERMINATED(Ctl.TERMINATED);

    private final int bits;

    RunState(int bits) {
        this.bits = bits;
    }

    /** This state's constant in {@link Ctl}. */
    public int bits() {
        return bits;
    }

    /**
     * The state of a word.
     *
     * @throws IllegalArgumentException if its top bits are one of the three patterns that name no state
     */
    public static RunState of(int word) {
        return switch (Ctl.runStateOf(word)) {
            case Ctl.RUNNING -> RUNNING;
            case Ctl.SHUTDOWN -> SHUTDOWN;
            case Ctl.STOP -> STOP;
            case Ctl.TIDYING -> TIDYING;
            case Ctl.TERMINATED -> TERMINATED;
            default ->
                throw new IllegalArgumentException("no run state has the top bits of 0x" + Integer.toHexString(word));
        };
    }
}
