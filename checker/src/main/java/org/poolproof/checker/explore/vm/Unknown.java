package org.poolproof.checker.explore.vm;

import org.poolproof.checker.explore.code.Unsupported;

/**
 * A value that the state does not hold. It flows through arithmetic and into fields, but nothing may be decided by it.
 *
 * @param source the {@link Location} that was assumed to be a mere statistic, or the name of something unknowable
 * @param wide whether it stands for a long or a double
 */
public record Unknown(Object source, boolean wide) {
    /** What {@code currentTimeMillis} returns, of which only this is known: it is after 0, which code uses for "never". */
    static final String NOW = "the time of day";

    /** Anything computed from {@link #NOW}. */
    static final String FROM_NOW = "a span of time";

    /** The result of a computation with this. */
    Unknown derived(boolean resultIsWide) {
        return new Unknown(source.equals(NOW) ? FROM_NOW : source, resultIsWide);
    }

    RuntimeException needed() {
        return source instanceof Location statistic
                ? new Restart(() -> statistic.needed = true)
                : new Unsupported("a decision that depends on " + source);
    }
}
