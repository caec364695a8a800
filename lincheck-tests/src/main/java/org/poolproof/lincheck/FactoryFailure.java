package org.poolproof.lincheck;

/** A way in which the thread factory fails. */
enum FactoryFailure {
    RETURNS_NULL,
    THROWS,
    RETURNS_STARTED_THREAD
}
