package org.poolproof.prover.symbolic;

import java.util.HexFormat;
import java.util.function.LongBinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.obligation.Inconclusive;

/**
 * An int or a long, as an SMT-LIB bit-vector, with the JVM's arithmetic on it.
 *
 * @param constant its value, if no input bears on it
 */
public record Term(String smt, int bits, @Nullable Long constant) implements SymbolicValue {
    /** The names of variables: {@code word0} is what the first access to the word finds, {@code int0} an argument. */
    public static final Pattern VARIABLE = Pattern.compile("\\b(word|longword|int|long|any|longany|choice)\\d+\\b");

    private static final int MAX_LENGTH = 1_000_000;

    public Term {
        if (smt.length() > MAX_LENGTH) {
            throw new Inconclusive("a term is longer than " + MAX_LENGTH + " characters");
        }
    }

    public static Term of(int value) {
        return of(value, Integer.SIZE);
    }

    public static Term of(boolean value) {
        return of(value ? 1 : 0);
    }

    public static Term of(long value, int bits) {
        long signed = bits == Long.SIZE ? value : (int) value;
        return new Term("#x" + HexFormat.of().toHexDigits(value, bits / 4), bits, signed);
    }

    public static Term variable(String name) {
        return new Term(name, name.startsWith("long") ? Long.SIZE : Integer.SIZE, null);
    }

    @Override
    public int getSize() {
        return bits / Integer.SIZE;
    }

    public Formula equalTo(Term other) {
        if (equals(other) || (constant != null && other.constant != null)) {
            return Formula.of(equals(other));
        }
        // In one order, so that a path knows a comparison that it has made the other way round.
        return smt.compareTo(other.smt) < 0 ? other.equalTo(this) : new Formula("(= " + smt + " " + other.smt + ")");
    }

    Formula lessThan(Term other) {
        if (constant != null && other.constant != null) {
            return Formula.of(constant < other.constant);
        }
        return new Formula("(bvslt " + smt + " " + other.smt + ")");
    }

    /** The condition on which a jump from {@code IF_ICMPEQ} to {@code IF_ICMPLE} is taken. */
    public Formula compare(int opcode, Term other) {
        return switch (opcode) {
            case Opcodes.IF_ICMPEQ -> equalTo(other);
            case Opcodes.IF_ICMPNE -> equalTo(other).not();
            case Opcodes.IF_ICMPLT -> lessThan(other);
            case Opcodes.IF_ICMPGE -> lessThan(other).not();
            case Opcodes.IF_ICMPGT -> other.lessThan(this);
            case Opcodes.IF_ICMPLE -> other.lessThan(this).not();
            default -> throw new IllegalArgumentException("opcode " + opcode + " compares no ints");
        };
    }

    /** The result of an instruction with one operand; null if it is not one on ints and longs. */
    public @Nullable Term apply(int opcode) {
        return switch (opcode) {
            case Opcodes.INEG, Opcodes.LNEG -> of(0, bits).fold("bvsub", this, (a, b) -> a - b);
            case Opcodes.I2L -> resize(Long.SIZE);
            case Opcodes.L2I -> resize(Integer.SIZE);
            case Opcodes.I2B -> shiftLeft(of(24)).shiftRight(of(24));
            case Opcodes.I2S -> shiftLeft(of(16)).shiftRight(of(16));
            case Opcodes.I2C -> and(of(0xFFFF));
            default -> null;
        };
    }

    /** The result of an instruction with two operands; null if it is not one on ints and longs. No divisor is 0. */
    public @Nullable Term apply(int opcode, Term other) {
        return switch (opcode) {
            case Opcodes.IADD, Opcodes.LADD -> plus(other);
            case Opcodes.ISUB, Opcodes.LSUB -> fold("bvsub", other, (a, b) -> a - b);
            case Opcodes.IMUL, Opcodes.LMUL -> fold("bvmul", other, (a, b) -> a * b);
            case Opcodes.IDIV, Opcodes.LDIV -> fold("bvsdiv", other, (a, b) -> a / b);
            case Opcodes.IREM, Opcodes.LREM -> fold("bvsrem", other, (a, b) -> a % b);
            case Opcodes.IAND, Opcodes.LAND -> and(other);
            case Opcodes.IOR, Opcodes.LOR -> fold("bvor", other, (a, b) -> a | b);
            case Opcodes.IXOR, Opcodes.LXOR -> fold("bvxor", other, (a, b) -> a ^ b);
            case Opcodes.ISHL, Opcodes.LSHL -> shiftLeft(other);
            case Opcodes.ISHR, Opcodes.LSHR -> shiftRight(other);
            case Opcodes.IUSHR -> fold("bvlshr", distance(other), (a, b) -> (a & 0xFFFFFFFFL) >>> b);
            case Opcodes.LUSHR -> fold("bvlshr", distance(other), (a, b) -> a >>> b);
            case Opcodes.LCMP -> lessThan(other).choose(of(-1), equalTo(other).choose(of(0), of(1)));
            default -> null;
        };
    }

    Term plus(Term other) {
        return fold("bvadd", other, Long::sum);
    }

    private Term and(Term other) {
        return fold("bvand", other, (a, b) -> a & b);
    }

    private Term shiftLeft(Term by) {
        return fold("bvshl", distance(by), (a, b) -> a << b);
    }

    private Term shiftRight(Term by) {
        return fold("bvashr", distance(by), (a, b) -> a >> b);
    }

    /** The JVM uses only the low bits of a shift's distance. SMT-LIB uses all. */
    private Term distance(Term by) {
        return by.and(of(bits - 1)).resize(bits);
    }

    Term resize(int wanted) {
        if (constant != null) {
            return of(constant, wanted);
        }
        String conversion = wanted > bits ? "sign_extend 32" : "extract 31 0";
        return wanted == bits ? this : new Term("((_ " + conversion + ") " + smt + ")", wanted, null);
    }

    private Term fold(String operator, Term other, LongBinaryOperator onConstants) {
        if (constant != null && other.constant != null) {
            return of(onConstants.applyAsLong(constant, other.constant), bits);
        }
        return new Term("(" + operator + " " + smt + " " + other.smt + ")", bits, null);
    }
}
