package org.poolproof.prover.automaton;

import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** What one thread knows of a value. */
sealed interface AbstractValue {
    enum Token implements AbstractValue {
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

        /** The object whose monitor is the pool's lock. */
        MONITOR,
        LATCH,
        QUEUE,
        HOST,
        TASK,
        CHOSEN_TASK,
        /** The tasks that the queue held. */
        DRAINED,
        INTERRUPTED_EXCEPTION,
        OUT_OF_MEMORY,
        OTHER_EXCEPTION,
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
     * @param tags what else is known
     */
    record Range(int least, int most, int tags) implements AbstractValue {
        static final Range ANY = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE, 0);

        /** At most some maximum size that the thread has read. */
        static final int AT_MOST_MAX = 1;

        /** At least the core size, as it has been since the thread took the lock. */
        static final int AT_LEAST_CORE = 2;

        /** At most the maximum of recent limits; and at most their core size, with core time-out off. */
        static final int WITHIN_MAX = 4;

        static final int WITHIN_FLOOR = 8;

        /** The count, as it was at some time since the thread last reserved a slot. */
        static final int COUNT = 16;

        /** The lower and the higher of one size before and after a change. */
        static final int LOWER = 32;

        static final int HIGHER = 64;

        /** At least the maximum of the limits that the thread read last; and the count that it read last. */
        static final int AT_LEAST_MAX = 128;

        static final int LAST_COUNT = 256;

        private static final int UPPER_BOUNDS = AT_MOST_MAX | WITHIN_MAX | WITHIN_FLOOR;
        private static final int LOWER_BOUNDS = AT_LEAST_CORE | AT_LEAST_MAX;

        /** Sums are exact up to this, which a loop over the attempts to start a thread needs. */
        private static final int EXACT = 4;

        static Range of(int value) {
            return new Range(value, value, value <= 1 ? AT_MOST_MAX | WITHIN_MAX : 0);
        }

        static Range of(boolean value) {
            return of(value ? 1 : 0);
        }

        static Range from(int least, int tags) {
            return new Range(least, Integer.MAX_VALUE, tags);
        }

        /** Any int that is not tracked as a number is any number. */
        static Range of(AbstractValue fact) {
            return fact instanceof Range range ? range : ANY;
        }

        boolean has(int tag) {
            return (tags & tag) != 0;
        }

        Range without(int tag) {
            return new Range(least, most, tags & ~tag);
        }

        boolean isConstant() {
            return least == most;
        }

        boolean fitsAFlag() {
            return isConstant() && least >= 0 && least < Event.FLAGS;
        }

        Range plus(Range other) {
            if (other.equals(of(0))) {
                return this;
            }
            long sum = (long) least + other.least;
            if (isConstant() && other.isConstant() && Math.abs(sum) < EXACT) {
                return of((int) sum);
            }
            // A loop that counts from a constant counts workers or attempts, of which there are fewer than 2^31 - 1.
            if (other.equals(of(1)) && least >= EXACT - 1 && most < Integer.MAX_VALUE) {
                return new Range(EXACT, Integer.MAX_VALUE - 1, 0);
            }
            boolean countsDown = other.equals(of(-1)) && most <= 1 - EXACT && least > Integer.MIN_VALUE;
            return countsDown ? new Range(Integer.MIN_VALUE + 1, -EXACT, 0) : ANY;
        }

        Range max(Range other) {
            int known = (tags & other.tags & UPPER_BOUNDS) | ((tags | other.tags) & LOWER_BOUNDS);
            return new Range(Math.max(least, other.least), Math.max(most, other.most), known);
        }

        Range min(Range other) {
            int known = ((tags | other.tags) & UPPER_BOUNDS) | (tags & other.tags & LOWER_BOUNDS);
            return new Range(Math.min(least, other.least), Math.min(most, other.most), known);
        }

        /** Whether the relation of a jump from {@code IF_ICMPEQ} to {@code IF_ICMPLE} can hold. */
        boolean canBe(int relation, Range other) {
            boolean below = has(LOWER) && other.has(HIGHER);
            boolean above = has(HIGHER) && other.has(LOWER);
            boolean less = !above && least < other.most;
            boolean more = !below && most > other.least;
            boolean same = !above && !below && least <= other.most && other.least <= most;
            return switch (relation) {
                case Opcodes.IF_ICMPEQ -> same;
                case Opcodes.IF_ICMPNE -> less || more;
                case Opcodes.IF_ICMPLT -> less;
                case Opcodes.IF_ICMPGE -> more || same;
                case Opcodes.IF_ICMPGT -> more;
                default -> less || same;
            };
        }
    }

    /** A {@code Limits}, with the tags of {@link LimitSteps}. */
    record KnownLimits(int tags) implements AbstractValue {
        static final KnownLimits ANY = new KnownLimits(0);

        boolean has(int all) {
            return (tags & all) == all;
        }

        int tag(int all, int then) {
            return has(all) ? then : 0;
        }
    }

    /** A ctl word, as {@link CtlSteps} numbers them, and whether it is known to be the last that the thread read. */
    record Reading(int word, boolean last) implements AbstractValue {}

    record Constant(String type, String name) implements AbstractValue {}

    /** A worker that this thread has made or been given, by its place in {@link LocalState#workers}. */
    record Owned(int place) implements AbstractValue {}

    record Lambda(Handle body, List<AbstractValue> captured) implements AbstractValue {}

    /** An atomic int that is not yet in its field. */
    record NewAtomic(Range value) implements AbstractValue {}

    /** A thread from the factory. */
    record NewThread(Lambda body, Status status) implements AbstractValue {}

    enum Status {
        UNSTARTED,
        /** Its factory has started it. */
        PRESTARTED,
        /** A start was tried, or another thread has been made since. */
        SPENT
    }
}
