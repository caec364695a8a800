package org.poolproof.core.protocol;

/** When a pool grows past its core size. */
public enum Growth {
    /** When the queue refuses a task. */
    QUEUE_FIRST,
    /** When a task would have to wait for a worker. */
    GROW_FIRST
}
