package org.poolproof.explorer.vm;

import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;

/** The instructions from {@code IADD} to {@code DCMPG}, but for {@code IINC}. An unknown operand gives an unknown. */
public final class Arithmetic implements Opcodes {
    private Arithmetic() {}

    static void execute(Execution run, Frame frame, int opcode) {
        boolean unary = (opcode >= INEG && opcode <= DNEG) || (opcode >= I2L && opcode <= I2S);
        if (unary) {
            frame.push(unary(opcode, frame.pop()));
            return;
        }
        Object right = frame.pop();
        boolean divides = opcode == IDIV || opcode == IREM || opcode == LDIV || opcode == LREM;
        if (divides && ((Number) Values.known(right)).longValue() == 0) {
            throw run.raise("java/lang/ArithmeticException", "/ by zero");
        }
        Object left = frame.pop();
        if ((opcode == IADD || opcode == LADD) && right instanceof Number one && Counters.isIncrement(frame)) {
            frame.push(run.machine().counters.add(run, frame.instruction(), left, one));
            return;
        }
        if ((opcode == IXOR || opcode == LXOR) && Counters.isSpinsRandomness(run, frame)) {
            frame.push(opcode == IXOR ? (Object) Integer.valueOf(-1) : (Object) Long.valueOf(-1));
            return;
        }
        if (opcode == LCMP) {
            Counters.compare(left, right);
            Counters.compare(right, left);
        }
        frame.push(
                opcode == LCMP && areTimes(left, right)
                        ? run.machine()
                                .clock()
                                .compare(
                                        run,
                                        left,
                                        right,
                                        frame.code.at(frame.pc + 1).getOpcode())
                        : binary(run, opcode, left, right));
    }

    private static boolean areTimes(Object left, Object right) {
        return (left instanceof Time || right instanceof Time)
                && !(left instanceof Unknown || right instanceof Unknown);
    }

    /** As {@link #binary(int, Object, Object)}, but it computes with times. */
    public static Object binary(Execution run, int opcode, Object left, Object right) {
        return areTimes(left, right)
                ? run.machine().clock().compute(run, opcode, left, right)
                : binary(opcode, left, right);
    }

    /** The result of the two-operand instruction {@code opcode}. */
    public static Object binary(int opcode, Object left, Object right) {
        if (!Values.isKnown(left) || !Values.isKnown(right)) {
            return Ranges.apply(opcode, left, right, opcode < LCMP && Values.isWide(left));
        }
        if (left instanceof Integer a) {
            return ints(opcode, a, (Integer) right);
        }
        if (left instanceof Long a) {
            long b = ((Number) right).longValue();
            return opcode == LCMP ? (Object) Long.compare(a, b) : (Object) longs(opcode, a, b);
        }
        double a = ((Number) left).doubleValue();
        double b = ((Number) right).doubleValue();
        if (opcode >= FCMPL) {
            int unordered = opcode == FCMPG || opcode == DCMPG ? 1 : -1;
            return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
        }
        // A double is more than twice as precise as a float, so that rounding twice gives the float result.
        double result = doubles(opcode, a, b);
        return left instanceof Float ? (Object) (float) result : (Object) result;
    }

    private static int ints(int opcode, int a, int b) {
        return switch (opcode) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case IDIV -> a / b;
            case IREM -> a % b;
            case ISHL -> a << b;
            case ISHR -> a >> b;
            case IUSHR -> a >>> b;
            case IAND -> a & b;
            case IOR -> a | b;
            default -> a ^ b;
        };
    }

    private static long longs(int opcode, long a, long b) {
        return switch (opcode) {
            case LADD -> a + b;
            case LSUB -> a - b;
            case LMUL -> a * b;
            case LDIV -> a / b;
            case LREM -> a % b;
            case LSHL -> a << b;
            case LSHR -> a >> b;
            case LUSHR -> a >>> b;
            case LAND -> a & b;
            case LOR -> a | b;
            default -> a ^ b;
        };
    }

    private static double doubles(int opcode, double a, double b) {
        return switch (opcode) {
            case FADD, DADD -> a + b;
            case FSUB, DSUB -> a - b;
            case FMUL, DMUL -> a * b;
            case FDIV, DDIV -> a / b;
            default -> a % b;
        };
    }

    /** The result of the negation or conversion {@code opcode}. */
    public static Object unary(int opcode, Object operand) {
        if (operand instanceof Time time && opcode == LNEG) {
            return time.negated();
        }
        if (!Values.isKnown(operand)) {
            return Ranges.convert(opcode, Values.opaque(operand), Values.isWide(unary(opcode, 0)));
        }
        Number number = (Number) operand;
        return switch (opcode) {
            case INEG -> Integer.valueOf(-number.intValue());
            case LNEG -> Long.valueOf(-number.longValue());
            case FNEG -> Float.valueOf(-number.floatValue());
            case DNEG -> Double.valueOf(-number.doubleValue());
            case I2L, F2L, D2L -> Long.valueOf(number.longValue());
            case I2F, L2F, D2F -> Float.valueOf(number.floatValue());
            case I2D, L2D, F2D -> Double.valueOf(number.doubleValue());
            case I2B -> Integer.valueOf((byte) number.intValue());
            case I2C -> Integer.valueOf((char) number.intValue());
            case I2S -> Integer.valueOf((short) number.intValue());
            default -> Integer.valueOf(number.intValue());
        };
    }
}
