package org.poolproof.lincheck.harness;

/** A way in which the thread factory fails. */
public enum FactoryFailure {
    RETURNS_NULL,
    THROWS,
    RETURNS_STARTED_THREAD
}
