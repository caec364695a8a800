package org.poolproof.prover.symbolic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.bytecode.MethodBody;

/**
 * One path through a method.
 *
 * @param inputs its arguments, without the receiver
 * @param condition when the path is taken
 * @param answer what it returned; {@link Instance#NULL} if nothing
 * @param detail what it threw, or why it was not followed
 */
public record Route(
        List<Datum> inputs, Formula condition, List<Access> accesses, Ending ending, Datum answer, String detail) {
    public enum Ending {
        RETURNED,
        THREW,
        /** Came round a loop to a state that it had been in, so other routes cover whatever may follow. */
        RETRIES,
        /** Left the premise of a law. */
        EXCLUDED,
        /** Met something that the prover cannot read. No proof stands if such a route can be taken. */
        UNFOLLOWED
    }

    /** One atomic operation, which found {@code seen} in the word and left {@code written} if it wrote. */
    public record Access(
            MethodBody.Site site,
            String operation,
            Term seen,
            @Nullable Term written) {
        public Term after() {
            return written == null ? seen : written;
        }
    }

    public boolean isComplete() {
        return ending == Ending.RETURNED || ending == Ending.THREW;
    }

    public List<Access> writes() {
        return accesses.stream().filter(access -> access.written() != null).toList();
    }
}
