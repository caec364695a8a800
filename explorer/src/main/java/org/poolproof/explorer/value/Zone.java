package org.poolproof.explorer.value;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * What is known of the instants that a state refers to: an upper bound on the difference of each two (a difference-bound
 * matrix). Variable 0 is the present, which is never before an instant that has been read, and may be any time after.
 * A zone never changes, and its bounds are as tight as they imply.
 */
public final class Zone {
    public static final int PRESENT = 0;

    /** The instant of everything that happened before the search. */
    public static final int ORIGIN = 1;

    /** How long a run can last, in nanoseconds: over 70 years. */
    public static final long HORIZON = 1L << 61;

    public static final int MAX_VARIABLES = 30;

    private static final long UNBOUNDED = Long.MAX_VALUE;

    public static final Zone START = new Zone(2, new long[] {0, UNBOUNDED, 0, 0});

    private final int size;

    /** At {@code i * size + j}, the most that instant i can be after instant j. */
    private final long[] bounds;

    private Zone(int size, long[] bounds) {
        this.size = size;
        this.bounds = bounds;
    }

    public int size() {
        return size;
    }

    public boolean isBounded(int later, int earlier) {
        return bounds[later * size + earlier] != UNBOUNDED;
    }

    /** The most that {@code later - earlier} can be. */
    public long most(int later, int earlier) {
        return Math.min(HORIZON, bounds[later * size + earlier]);
    }

    /** With one more variable, which is {@code offset} after {@code variable}. */
    public Zone withCopy(int variable, long offset) {
        int larger = size + 1;
        long[] next = new long[larger * larger];
        for (int i = 0; i < size; i++) {
            System.arraycopy(bounds, i * size, next, i * larger, size);
            next[i * larger + size] = sum(bounds[i * size + variable], -offset);
            next[size * larger + i] = sum(bounds[variable * size + i], offset);
        }
        // Time goes on.
        next[PRESENT * larger + size] = UNBOUNDED;
        return new Zone(larger, next);
    }

    /** With one more variable, of which nothing is known. */
    public Zone withFree() {
        Zone larger = withCopy(PRESENT, 0);
        for (int i = 0; i < size; i++) {
            larger.bounds[i * larger.size + size] = UNBOUNDED;
            larger.bounds[size * larger.size + i] = UNBOUNDED;
        }
        return larger;
    }

    /** With {@code later - earlier <= most} as well, which must be possible. */
    public Zone with(int later, int earlier, long most) {
        if (most >= HORIZON || most >= bounds[later * size + earlier]) {
            return this;
        }
        long[] next = bounds.clone();
        for (int i = 0; i < size; i++) {
            long viaLater = sum(bounds[i * size + later], most);
            for (int j = 0; j < size; j++) {
                next[i * size + j] = Math.min(next[i * size + j], sum(viaLater, bounds[earlier * size + j]));
            }
        }
        return new Zone(size, next);
    }

    /** Only the variables in {@code live}, a bit each, numbered afresh in their order. */
    public Zone keeping(int live) {
        int smaller = Integer.bitCount(live);
        long[] next = new long[smaller * smaller];
        for (int i = 0, at = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                if ((live >> i & live >> j & 1) != 0) {
                    next[at++] = bounds[i * size + j];
                }
            }
        }
        return new Zone(smaller, next);
    }

    /** With each bound raised to what {@code coarser} makes of it, which may be {@code Long.MAX_VALUE} for none. */
    public Zone widened(LongUnaryOperator coarser) {
        long[] next = bounds.clone();
        for (int i = 0; i < next.length; i++) {
            next[i] = next[i] == UNBOUNDED ? UNBOUNDED : coarser.applyAsLong(next[i]);
        }
        for (int via = 0; via < size; via++) {
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) {
                    next[i * size + j] = Math.min(next[i * size + j], sum(next[i * size + via], next[via * size + j]));
                }
            }
        }
        return Arrays.equals(next, bounds) ? this : new Zone(size, next);
    }

    private static long sum(long one, long other) {
        return one == UNBOUNDED || other == UNBOUNDED || one + other >= HORIZON
                ? UNBOUNDED
                : Math.max(-HORIZON, one + other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Zone zone && Arrays.equals(bounds, zone.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }
}
