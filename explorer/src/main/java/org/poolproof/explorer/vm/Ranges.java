package org.poolproof.explorer.vm;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;

/** Arithmetic on unknown numbers, which keeps what little is known: the range that each lies in, or its floor. */
final class Ranges implements Opcodes {
    /** Within this, sums and products of ints and of longs cannot overflow a long. */
    private static final long SMALL = Integer.MAX_VALUE;

    /** Below this, a float holds every whole number. */
    private static final long EXACT = 1 << 24;

    private Ranges() {}

    /** At least one operand is unknown. A source that the search can learn about is preferred. */
    static Object apply(int opcode, Object left, Object right, boolean wide) {
        Unknown first = Values.opaque(Values.isKnown(left) ? right : left);
        Unknown.Source source = first.source() instanceof Unknown.Outside && right instanceof Unknown other
                ? other.source()
                : first.source();
        long a = least(left);
        long b = most(left);
        long c = least(right);
        long d = most(right);
        if (opcode > LCMP) {
            return new Unknown(source, false, -1, 1);
        }
        if (opcode == LCMP) {
            return new Unknown(source, false, Long.compare(a, d), Long.compare(b, c));
        }
        if (source instanceof Counters.Past
                && (opcode == IREM || opcode == IAND || opcode == LREM || opcode == LAND)
                && c == d
                && c > 0) {
            source = Unknown.Outside.ROUNDS;
        } else if (!(source instanceof Unknown.Outside)) {
            return new Unknown(source, wide);
        }
        boolean small = a >= -SMALL && b <= SMALL && c >= -SMALL && d <= SMALL;
        boolean byPositive = c == d && c > 0;
        Unknown result = switch (opcode) {
            case IADD, LADD -> small ? new Unknown(source, wide, a + c, b + d) : null;
            case ISUB, LSUB -> small ? new Unknown(source, wide, a - d, b - c) : null;
            case IMUL, LMUL -> small && byPositive ? new Unknown(source, wide, a * c, b * c) : null;
            case FMUL, DMUL ->
                scaled(source, wide, left instanceof Unknown ? left : right, left instanceof Unknown ? right : left);
            case FADD, DADD -> small ? new Unknown(source, wide, a + c, b + d + 2) : null;
            case IDIV, LDIV -> byPositive ? new Unknown(source, wide, a / c, b / c) : null;
            case IREM, LREM -> byPositive ? new Unknown(source, wide, a < 0 ? 1 - c : 0, c - 1) : null;
            case IAND, LAND -> byPositive ? new Unknown(source, wide, 0, c) : null;
            default -> null;
        };
        return result != null && (wide || fitsAnInt(result)) ? result : new Unknown(source, wide);
    }

    /** A fraction below 1 never rounds up to the whole of what it multiplies. */
    private static @Nullable Unknown scaled(Unknown.Source source, boolean wide, Object fraction, Object factor) {
        return least(fraction) == 0
                        && most(fraction) == 0
                        && factor instanceof Number number
                        && number.doubleValue() > 0
                        && number.doubleValue() < EXACT
                ? new Unknown(source, wide, 0, (long) Math.ceil(number.doubleValue()) - 1)
                : null;
    }

    static Unknown convert(int opcode, Unknown operand, boolean wide) {
        boolean truncates = opcode == F2I || opcode == F2L || opcode == D2I || opcode == D2L;
        boolean keeps = opcode == I2L || (fitsAnInt(operand) && (opcode == L2I || (truncates && operand.least() >= 0)));
        return keeps ? new Unknown(operand.source(), wide, operand.least(), operand.most()) : operand.derived(wide);
    }

    private static boolean fitsAnInt(Unknown number) {
        return number.least() >= Integer.MIN_VALUE && number.most() <= Integer.MAX_VALUE;
    }

    private static long least(Object value) {
        return value instanceof Unknown unknown ? unknown.least() : floor(value, Long.MIN_VALUE);
    }

    private static long most(Object value) {
        return value instanceof Unknown unknown ? unknown.most() : floor(value, Long.MAX_VALUE);
    }

    private static long floor(Object value, long otherwise) {
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        return value instanceof Number real && Math.abs(real.doubleValue()) < EXACT
                ? (long) Math.floor(real.doubleValue())
                : otherwise;
    }
}
