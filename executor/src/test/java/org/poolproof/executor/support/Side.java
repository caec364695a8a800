package org.poolproof.executor.support;

/** Whose classes a test is running on. */
public enum Side {
    OURS,
    JDK
}
