package org.poolproof.core.protocol;

/** The sizes and times of a pool. They change as one, so that no decision sees half of a change. */
public record Limits(int core, int max, long keepAliveNanos, boolean coreTimeOut) {
    /** The count below which time-outs may not take the pool. */
    int idleFloor() {
        return coreTimeOut ? 0 : core;
    }

    /** Whether a worker that began to wait under {@code old} may now be waiting for too long. */
    boolean isTighterThan(Limits old) {
        return idleFloor() < old.idleFloor() || max < old.max || keepAliveNanos < old.keepAliveNanos;
    }
}
