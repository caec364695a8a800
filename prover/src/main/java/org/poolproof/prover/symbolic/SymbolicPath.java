package org.poolproof.prover.symbolic;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.bytecode.MethodBody;

/**
 * One path through a method.
 *
 * @param making the constructor or factory that made the word's object; null if the word is static
 * @param inputs its arguments, without the receiver
 * @param condition when the path is taken
 * @param answer what it returned; {@link Instance#NULL} if nothing
 * @param detail what it threw, or why it was not followed
 */
public record SymbolicPath(
        @Nullable Making making,
        List<SymbolicValue> inputs,
        Formula condition,
        List<Access> accesses,
        Ending ending,
        SymbolicValue answer,
        String detail,
        Set<Mark> marks) {
    public record Making(MethodBody constructor, List<SymbolicValue> inputs) {}

    public enum Ending {
        RETURNED,
        THREW,
        /** Came round a loop to a state that it had been in, so other paths cover whatever may follow. */
        RETRIES,
        /** Left the premise of a law, or made no object to call. */
        EXCLUDED,
        /** Met something that the prover cannot read. No proof stands if such a path can be taken. */
        UNFOLLOWED
    }

    public enum Mark {
        /** Took every possibility for a call or a field, so the real method may not take this path. */
        APPROXIMATE,
        /** Took a lock, which may keep other threads out where the path lets them in. */
        LOCKS,
        /** Before its first write, made a call that is not followed and may come back to write, which would end a premise. */
        CALLS_BACK,
        ASSERTIONS_ON,
        ASSERTIONS_OFF
    }

    /** How recent the word is that an access finds, if it does not write. */
    public enum Sight {
        LATEST,
        /** No older than what this thread has found before. */
        COHERENT,
        /** Any word that there has been. */
        STALE,
        /** The word of an object that need not be the receiver. */
        FOREIGN
    }

    /**
     * One atomic operation, which found {@code seen} in the word and left {@code written} if it wrote.
     *
     * @param weak whether it is less than volatile
     * @param condition when a write is made, whatever follows it
     */
    public record Access(
            MethodBody.Site site,
            String operation,
            boolean weak,
            Sight sight,
            Term seen,
            @Nullable Term written,
            Formula condition) {
        public Term after() {
            return written == null ? seen : written;
        }

        public boolean writes() {
            return written != null;
        }
    }

    public boolean isComplete() {
        return ending == Ending.RETURNED || ending == Ending.THREW;
    }

    public boolean callsBack() {
        return marks.contains(Mark.CALLS_BACK);
    }

    public List<Access> writes() {
        return accesses.stream().filter(Access::writes).toList();
    }
}
