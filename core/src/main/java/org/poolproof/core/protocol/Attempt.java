package org.poolproof.core.protocol;

/** How an attempt to place a task or to add a worker ended. */
public enum Attempt {
    SUCCEEDED,
    /** The pool is full or shut down. */
    REFUSED,
    /** There was a slot, but no thread came to fill it. */
    NO_THREAD
}
