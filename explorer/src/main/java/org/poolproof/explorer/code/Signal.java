package org.poolproof.explorer.code;

import org.jspecify.annotations.Nullable;

/** An exception by which the explorer steers itself. It is thrown often and never printed, so it has no stack trace. */
public abstract class Signal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    protected Signal() {
        this(null);
    }

    protected Signal(@Nullable String message) {
        super(message, null, false, false);
    }
}
