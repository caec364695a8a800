package org.poolproof.prover.automaton;

import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** What one thread knows of a value. */
sealed interface Fact {
    enum Token implements Fact {
        /** In a local that nothing reads again. */
        DEAD,
        NULL,
        /** Any object, or null. */
        ANY,
        /** Any object. */
        SOME,
        /** Any long. */
        WIDE,
        CTL,
        LOCK,
        CONDITION,
        /** The object whose monitor is the pool's lock. */
        MONITOR,
        LATCH,
        QUEUE,
        HOST,
        LIMITS,
        /** The limits, read under a lock that is still held. */
        CURRENT_LIMITS,
        TASK,
        CHOSEN_TASK,
        /** The tasks that the queue held. */
        DRAINED,
        INTERRUPTED_EXCEPTION,
        OUT_OF_MEMORY,
        OTHER_EXCEPTION,
        /** The array of the registered workers, and its length. */
        WORKERS,
        LENGTH,
        /** A registered worker, found under a lock that is still held, with its flag and its thread. */
        CHOSEN_MEMBER,
        CHOSEN_FLAG,
        CHOSEN_THREAD,
        MEMBER,
        /** One whose flag this thread has just moved, which shows that it has a thread. */
        LIVE_MEMBER,
        MEMBERS_FLAG,
        MEMBERS_THREAD,
        /** Any worker of another thread's, with its flag. They may only be read. */
        FOREIGN,
        FOREIGN_FLAG,
        /** A worker as seen by a thread that its factory started, and the thread that it finds there. */
        STRANGERS,
        NOT_SELF,
        OWN_FLAG,
        /** An atomic of which nothing is known. */
        COUNTER,
        SELF
    }

    /**
     * An int from {@code least} to {@code most}.
     *
     * @param tags what else is known, as {@link Event#AT_MOST_MAX} and {@link Event#AT_LEAST_CORE}
     */
    record Range(int least, int most, int tags) implements Fact {
        static final Range ANY = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE, 0);

        /** Sums are exact up to this, which a loop over the attempts to start a thread needs. */
        private static final int EXACT = 4;

        static Range of(int value) {
            return new Range(value, value, value <= 1 ? Event.AT_MOST_MAX : 0);
        }

        static Range of(boolean value) {
            return of(value ? 1 : 0);
        }

        static Range from(int least, int tags) {
            return new Range(least, Integer.MAX_VALUE, tags);
        }

        /** Any int that is not tracked as a number is any number. */
        static Range of(Fact fact) {
            return fact instanceof Range range ? range : ANY;
        }

        boolean isConstant() {
            return least == most;
        }

        Range plus(Range other) {
            long sum = (long) least + other.least;
            if (isConstant() && other.isConstant() && Math.abs(sum) < EXACT) {
                return of((int) sum);
            }
            // A loop that counts up from a constant counts workers or attempts, of which there are fewer than 2^31 - 1.
            boolean counts = other.equals(of(1)) && least >= EXACT - 1 && most < Integer.MAX_VALUE;
            return counts ? new Range(EXACT, Integer.MAX_VALUE - 1, 0) : ANY;
        }

        Range max(Range other) {
            int known = (tags & other.tags & Event.AT_MOST_MAX) | ((tags | other.tags) & Event.AT_LEAST_CORE);
            return new Range(Math.max(least, other.least), Math.max(most, other.most), known);
        }

        Range min(Range other) {
            int known = ((tags | other.tags) & Event.AT_MOST_MAX) | (tags & other.tags & Event.AT_LEAST_CORE);
            return new Range(Math.min(least, other.least), Math.min(most, other.most), known);
        }

        /** Whether a jump from {@code IF_ICMPEQ} to {@code IF_ICMPLE} can be taken, or can be left. */
        boolean canCompare(int opcode, Range other, boolean taken) {
            int relation = (opcode - Opcodes.IF_ICMPEQ) ^ (taken ? 0 : 1);
            return switch (relation + Opcodes.IF_ICMPEQ) {
                case Opcodes.IF_ICMPEQ -> least <= other.most && other.least <= most;
                case Opcodes.IF_ICMPNE -> !(isConstant() && other.isConstant() && least == other.least);
                case Opcodes.IF_ICMPLT -> least < other.most;
                case Opcodes.IF_ICMPGE -> most >= other.least;
                case Opcodes.IF_ICMPGT -> most > other.least;
                default -> least <= other.most;
            };
        }
    }

    /** A ctl word, as {@link CtlSteps} numbers them. */
    record Reading(int word) implements Fact {}

    record Constant(String type, String name) implements Fact {}

    /** A worker that this thread has made or been given, by its place in {@link LocalState#workers}. */
    record Owned(int place) implements Fact {}

    record Lambda(Handle body, List<Fact> captured) implements Fact {}

    /** An atomic int that is not yet in its field. */
    record NewAtomic(Range value) implements Fact {}

    /** A thread from the factory. */
    record NewThread(Lambda body, Status status) implements Fact {}

    enum Status {
        UNSTARTED,
        /** Its factory has started it. */
        PRESTARTED,
        /** A start was tried, or another thread has been made since. */
        SPENT
    }
}
