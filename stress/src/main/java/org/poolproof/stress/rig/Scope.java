package org.poolproof.stress.rig;

/** What a race works on, which decides the pools that it applies to and what one sample costs. */
public enum Scope {
    /** A part of Poolproof, such as the word or the queue, with no waiting. A sample takes nanoseconds. */
    PART,
    /** Threads in a pool or a queue that only Poolproof has. */
    OUR_POOL,
    /** A pool whose sizes, keep-alive time and threads the race must control: ours or the JDK's. */
    KNOWN_POOL,
    /** Any {@code ExecutorService}. */
    ANY_POOL,
    /** Any {@code Executor}: the race needs no shutdown. */
    ANY_EXECUTOR
}
