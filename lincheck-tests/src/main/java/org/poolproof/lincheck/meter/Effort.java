package org.poolproof.lincheck.meter;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a check goes on.
 *
 * @param share the part of its usual number of invocations that it must make to pass
 * @param deepen after those, it goes on until it has run for this long
 * @param limit it stops when it has run for this long, whatever it has made; null for no limit
 */
public record Effort(
        double share, Duration deepen, @Nullable Duration limit) {
    /** The usual invocations, however long they take, so that the result does not depend on the machine. */
    public static final Effort QUICK = new Effort(1, Duration.ZERO, null);
}
