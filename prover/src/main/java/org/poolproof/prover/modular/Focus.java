package org.poolproof.prover.modular;

import java.util.Locale;

/** What one proof keeps track of, besides the word, the lock and the slots. */
public enum Focus {
    /** Nothing more, and so the queue and the host may throw anywhere. */
    SLOTS,
    /** One chosen task. */
    TASK,
    /** The threads that wait for termination. */
    TIDYING,
    /** One chosen worker. */
    WORKER,
    /** One chosen worker of a running pool, and whether the limits have fallen since it read them. */
    SURPLUS;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
