package org.poolproof.checker.lincheck;

import com.google.gson.Gson;
import org.jspecify.annotations.Nullable;
import org.poolproof.lincheck.Outcome;

/**
 * A line from the child to its parent, among whatever Lincheck and the checked pool print.
 *
 * @param outcome null when the check begins
 */
record Message(String check, double seconds, @Nullable Outcome outcome) {
    private static final String PREFIX = "poolproof-lincheck ";
    private static final Gson GSON = new Gson();

    /** Starts with a line break, in case the checked pool has left a line open. */
    String toLine() {
        return "\n" + PREFIX + GSON.toJson(this);
    }

    static @Nullable Message of(String line) {
        return line.startsWith(PREFIX) ? GSON.fromJson(line.substring(PREFIX.length()), Message.class) : null;
    }
}
