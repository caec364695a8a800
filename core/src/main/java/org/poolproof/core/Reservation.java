package org.poolproof.core;

/** The answer of {@link AtomicCtl#tryReserve}. */
public enum Reservation {
    /** The caller now holds a slot, and must release it or hand it on. */
    RESERVED,
    /** The count has reached the bound. */
    FULL,
    /** The state is too late for a new worker. */
    CLOSED
}
