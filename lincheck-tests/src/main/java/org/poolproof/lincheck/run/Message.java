package org.poolproof.lincheck.run;

import com.google.gson.Gson;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;

/**
 * A line from the child to its parent, among whatever Lincheck and the checked pool print.
 *
 * @param result null when the check begins
 */
record Message(String check, @Nullable Check result) {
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
