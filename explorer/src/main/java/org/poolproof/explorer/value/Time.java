package org.poolproof.explorer.value;

import org.jspecify.annotations.Nullable;

/**
 * A long that is computed from instants of the clock: {@code (plus - minus + offset) / divisor * factor + addend}, in
 * Java's arithmetic. An instant is a variable of the {@link Zone}, in nanoseconds.
 *
 * @param minus {@link #NONE} in a reading of the clock, as opposed to a span between two
 * @param whole whether the division leaves no remainder, as for the readings of a coarse clock
 */
public record Time(int plus, int minus, long offset, long divisor, long factor, long addend, boolean whole) {
    public static final int NONE = -1;

    /** The instant {@code variable}, counted in units of so many nanoseconds. */
    public static Time instant(int variable, long unit) {
        return linear(variable, NONE, 0, unit);
    }

    public static Time linear(int plus, int minus, long offset, long unit) {
        return new Time(plus, minus, offset, unit, 1, 0, true);
    }

    public boolean isInstant() {
        return minus == NONE;
    }

    /** Its value if {@code plus - minus} is {@code difference}. */
    public long at(long difference) {
        return (difference + offset) / divisor * factor + addend;
    }

    public boolean overflowsAt(long difference) {
        try {
            return Math.addExact(Math.multiplyExact(Math.addExact(difference, offset) / divisor, factor), addend)
                    != at(difference);
        } catch (ArithmeticException e) {
            return true;
        }
    }

    /** The variables that it refers to, a bit each. */
    public int variables() {
        return (plus == NONE ? 0 : 1 << plus) | (minus == NONE ? 0 : 1 << minus);
    }

    /** The same value once only the variables in {@code live} are left, and are numbered afresh in their order. */
    public Time renumbered(int live) {
        return new Time(rank(plus, live), rank(minus, live), offset, divisor, factor, addend, whole);
    }

    private static int rank(int variable, int live) {
        return variable == NONE ? NONE : Integer.bitCount(live & ((1 << variable) - 1));
    }

    public Time negated() {
        return new Time(/* plus= */ minus, /* minus= */ plus, -offset, divisor, factor, -addend, whole);
    }

    public Time plus(long number) {
        boolean fits = divisor == 1 || (-Zone.HORIZON / divisor < number && number < Zone.HORIZON / divisor);
        return isLinear() && fits
                ? linear(plus, minus, offset + number * divisor, divisor)
                : new Time(plus, minus, offset, divisor, factor, addend + number, whole);
    }

    /** Null if the product has no such form. */
    public @Nullable Time times(long number) {
        if (number <= 0) {
            return number == 0 || number == Long.MIN_VALUE ? null : negated().times(-number);
        }
        if (isLinear() && divisor % number == 0) {
            return linear(plus, minus, offset, divisor / number);
        }
        return factor > Zone.HORIZON / number
                ? null
                : new Time(plus, minus, offset, divisor, factor * number, addend * number, whole);
    }

    /** Null if the quotient has no such form. A reading that is divided is a reading of a coarser clock. */
    public @Nullable Time dividedBy(long number) {
        if (number <= 0 || divisor > Zone.HORIZON / number) {
            return null;
        }
        if (factor % number == 0 && addend % number == 0) {
            return new Time(plus, minus, offset, divisor, factor / number, addend / number, whole);
        }
        return factor == 1 && addend == 0 ? new Time(plus, minus, offset, divisor * number, 1, 0, isInstant()) : null;
    }

    /** Whether it is the plain sum of its instants and its offset, in some unit. */
    public boolean isLinear() {
        return whole && factor == 1 && addend == 0;
    }
}
