package org.poolproof.explorer.code;

import java.util.Objects;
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

    /** The message, of a signal that has one. */
    public final String text() {
        return Objects.requireNonNull(getMessage());
    }
}
