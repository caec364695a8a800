package org.poolproof.explorer.value;

/**
 * The interpreter's values. One is an {@link Integer} (also for boolean, byte, char and short), a {@link Long}, a
 * {@link Float}, a {@link Double}, an object of the heap, {@link #NULL}, an {@link Unknown} or a {@link Time}. Each
 * takes one stack entry.
 */
public final class Values {
    /** The null reference, and the result of a void method. */
    public static final Object NULL = Null.NULL;

    private enum Null {
        NULL
    }

    private Values() {}

    public static boolean isKnown(Object value) {
        return !(value instanceof Unknown || value instanceof Time);
    }

    /** {@code value}, which the code is about to decide something by. */
    public static Object known(Object value) {
        if (isKnown(value)) {
            return value;
        }
        throw opaque(value).source().needed();
    }

    /** What is left of an unknown or a time in a computation that the explorer does not follow. */
    public static Unknown opaque(Object value) {
        return value instanceof Unknown unknown
                ? unknown
                : Unknown.outside("a number that is computed from the clock", true);
    }

    public static int asInt(Object value) {
        return value instanceof Integer number ? number : (Integer) known(value);
    }

    public static long asLong(Object value) {
        return (Long) known(value);
    }

    public static Integer of(boolean value) {
        return value ? 1 : 0;
    }

    /** What {@code ==} gives, for two values of one type. Floating-point numbers are compared by their bits. */
    public static boolean same(Object left, Object right) {
        return known(left).equals(known(right));
    }

    /** The default value of the type whose descriptor begins with {@code sort}. */
    public static Object zero(char sort) {
        return switch (sort) {
            case 'L', '[', 'V' -> NULL;
            case 'J' -> Long.valueOf(0);
            case 'F' -> Float.valueOf(0);
            case 'D' -> Double.valueOf(0);
            default -> Integer.valueOf(0);
        };
    }

    /** An int as a field of that sort would hold it. */
    public static Object narrow(Object value, char sort) {
        if (!(value instanceof Integer number)) {
            return value;
        }
        return switch (sort) {
            case 'Z' -> number & 1;
            case 'B' -> (int) number.byteValue();
            case 'S' -> (int) number.shortValue();
            case 'C' -> number & Character.MAX_VALUE;
            default -> number;
        };
    }

    public static boolean isWide(Object value) {
        return value instanceof Long
                || value instanceof Double
                || value instanceof Time
                || (value instanceof Unknown unknown && unknown.wide());
    }
}
