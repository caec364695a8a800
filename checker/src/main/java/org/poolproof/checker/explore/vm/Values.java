package org.poolproof.checker.explore.vm;

/**
 * The interpreter's values. One is an {@link Integer} (also for boolean, byte, char and short), a {@link Long}, a
 * {@link Float}, a {@link Double}, a {@link HeapObject}, {@link #NULL} or an {@link Unknown}. Each takes one stack entry.
 */
public final class Values {
    /** The null reference, and the result of a void method. */
    public static final Object NULL = Null.NULL;

    private enum Null {
        NULL
    }

    private Values() {}

    /** {@code value}, which the code is about to decide something by. */
    public static Object known(Object value) {
        if (value instanceof Unknown unknown) {
            throw unknown.needed();
        }
        return value;
    }

    public static int asInt(Object value) {
        return (Integer) known(value);
    }

    public static long asLong(Object value) {
        return (Long) known(value);
    }

    public static Integer of(boolean value) {
        return value ? 1 : 0;
    }

    /** What {@code ==} gives, for two values of one type. */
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

    static boolean isWide(Object value) {
        return value instanceof Long || value instanceof Double || (value instanceof Unknown unknown && unknown.wide());
    }
}
