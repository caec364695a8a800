package org.poolproof.explorer.value;

import org.poolproof.explorer.code.Unsupported;

/**
 * A value that the state does not hold. It flows through arithmetic, into fields and into text. A number is known to lie
 * from {@code least} to {@code most}.
 *
 * @param wide whether it stands for a long or a double
 */
public record Unknown(Source source, boolean wide, long least, long most) {
    /** Why a value is not known. */
    public interface Source {
        /** What to throw when the code is about to decide something by the value. */
        RuntimeException needed();
    }

    /** The source of a value that no search can know, named by a noun phrase. */
    public record Outside(String what) implements Source {
        public static final Outside RANDOM = new Outside("a random number");
        public static final Outside ROUNDS = new Outside("how often a loop has gone round");

        @Override
        public RuntimeException needed() {
            return new Unsupported("a decision that depends on " + what);
        }
    }

    public Unknown(Source source, boolean wide) {
        this(source, wide, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    public static Unknown outside(String what, boolean wide) {
        return new Unknown(new Outside(what), wide);
    }

    /** The result of a computation with this. */
    public Unknown derived(boolean resultIsWide) {
        return new Unknown(source, resultIsWide);
    }
}
