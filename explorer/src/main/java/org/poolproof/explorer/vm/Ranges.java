package org.poolproof.explorer.vm;

import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;

/** Arithmetic on unknown numbers, which keeps what little is known: the range that each lies in. */
final class Ranges implements Opcodes {
    /** Within this, sums and products of ints and of longs cannot overflow a long. */
    private static final long SMALL = Integer.MAX_VALUE;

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
        if (opcode >= LCMP) {
            return new Unknown(source, false, Long.compare(a, d), Long.compare(b, c));
        }
        if (source instanceof Counters.Past && (opcode == IREM || opcode == IAND) && c == d && c > 0) {
            source = new Unknown.Outside("how often a loop has gone round");
        } else if (!(source instanceof Unknown.Outside)) {
            return new Unknown(source, wide);
        }
        boolean small = a >= -SMALL && b <= SMALL && c >= -SMALL && d <= SMALL;
        boolean byPositive = c == d && c > 0;
        Unknown result = switch (opcode) {
            case IADD, LADD -> small ? new Unknown(source, wide, a + c, b + d) : null;
            case ISUB, LSUB -> small ? new Unknown(source, wide, a - d, b - c) : null;
            case IMUL, LMUL -> small && byPositive ? new Unknown(source, wide, a * c, b * c) : null;
            case IDIV, LDIV -> byPositive ? new Unknown(source, wide, a / c, b / c) : null;
            case IREM, LREM -> byPositive ? new Unknown(source, wide, a < 0 ? 1 - c : 0, c - 1) : null;
            case IAND, LAND -> byPositive ? new Unknown(source, wide, 0, c) : null;
            default -> null;
        };
        return result != null && (wide || fitsAnInt(result)) ? result : new Unknown(source, wide);
    }

    static Unknown convert(int opcode, Unknown operand, boolean wide) {
        boolean keeps = opcode == I2L || (opcode == L2I && fitsAnInt(operand));
        return keeps ? new Unknown(operand.source(), wide, operand.least(), operand.most()) : operand.derived(wide);
    }

    private static boolean fitsAnInt(Unknown number) {
        return number.least() >= Integer.MIN_VALUE && number.most() <= Integer.MAX_VALUE;
    }

    private static long least(Object value) {
        return value instanceof Unknown unknown
                ? unknown.least()
                : value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : Long.MIN_VALUE;
    }

    private static long most(Object value) {
        return value instanceof Unknown unknown
                ? unknown.most()
                : value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : Long.MAX_VALUE;
    }
}
