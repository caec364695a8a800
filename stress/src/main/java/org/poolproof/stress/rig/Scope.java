package org.poolproof.stress.rig;

import org.poolproof.checks.run.PoolSpec;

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
    ANY_EXECUTOR;

    /** Whether races of this scope say anything about {@code pool}. */
    public boolean fits(PoolSpec pool) {
        return switch (this) {
            case PART, OUR_POOL -> pool.equals(PoolSpec.POOLPROOF);
            case KNOWN_POOL -> !pool.isUsers();
            case ANY_POOL -> pool.isService();
            case ANY_EXECUTOR -> true;
        };
    }
}
