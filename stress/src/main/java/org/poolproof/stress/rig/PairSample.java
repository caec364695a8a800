package org.poolproof.stress.rig;

/** A sample of a race between two threads, each an actor or a worker, which must meet before they race. */
public abstract class PairSample extends Sample {
    protected final StartLine line = new StartLine(2);
}
