package org.poolproof.core;

/**
 * Pure functions on the ctl word, which holds a run state in its top 3 bits and a worker count in its low 29. States
 * compare as signed ints, in the order in which a pool passes through them.
 */
public final class Ctl {
    /** The number of low bits that hold the worker count. */
    public static final int COUNT_BITS = 29;

    /** The largest worker count, and the mask of its bits. */
    public static final int CAPACITY = (1 << COUNT_BITS) - 1;

    /** The bits of {@link RunState#RUNNING}. */
    public static final int RUNNING = -1 << COUNT_BITS;

    /** The bits of {@link RunState#SHUTDOWN}. */
    public static final int SHUTDOWN = 0;

    /** The bits of {@link RunState#STOP}. */
    public static final int STOP = 1 << COUNT_BITS;

    /** The bits of {@link RunState#TIDYING}. */
    public static final int TIDYING = 2 << COUNT_BITS;

    /** The bits of {@link RunState#TERMINATED}. */
    public static final int TERMINATED = 3 << COUNT_BITS;

    private Ctl() {}

    /** Packs one of the five state constants and a count from 0 to {@link #CAPACITY}. Neither is checked. */
    public static int ctlOf(int runState, int workerCount) {
        return runState | workerCount;
    }

    /** The state bits of a word, in place, to compare with the state constants. */
    public static int runStateOf(int word) {
        return word & ~CAPACITY;
    }

    /** The worker count of a word. */
    public static int workerCountOf(int word) {
        return word & CAPACITY;
    }
}
