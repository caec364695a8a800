package org.poolproof.explorer;

/** A way in which the explorer searches fewer states. None changes a verdict, so switch one off only to see that. */
public enum Reduction {
    /** States that differ only in which thread is which count as one. */
    SYMMETRY,
    /** An access that no other thread can race with joins the step around it. */
    MERGED_STEPS,
    /** A field that decides nothing stays out of the state. */
    IGNORED_STATISTICS,
    /** Models stand in for some of the JDK's classes. */
    MODELS,
    /** A read is put off until its thread writes, or another thread's write would change it. */
    DEFERRED_READS,
    /** With deferred reads: a thread whose CAS is about to fail counts as one that has yet to read. */
    FORGOTTEN_RETRIES,
    /** With deferred reads, in a large search: a field that only one thread can reach, and that it is done with, is erased. */
    DEAD_FIELDS
}
