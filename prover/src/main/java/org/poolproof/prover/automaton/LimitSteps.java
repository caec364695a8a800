package org.poolproof.prover.automaton;

import static org.poolproof.prover.automaton.AbstractValue.Range.AT_LEAST_CORE;
import static org.poolproof.prover.automaton.AbstractValue.Range.AT_LEAST_MAX;
import static org.poolproof.prover.automaton.AbstractValue.Range.AT_MOST_MAX;
import static org.poolproof.prover.automaton.AbstractValue.Range.COUNT;
import static org.poolproof.prover.automaton.AbstractValue.Range.HIGHER;
import static org.poolproof.prover.automaton.AbstractValue.Range.LOWER;
import static org.poolproof.prover.automaton.AbstractValue.Range.WITHIN_FLOOR;
import static org.poolproof.prover.automaton.AbstractValue.Range.WITHIN_MAX;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.AbstractValue.KnownLimits;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Reading;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;

/**
 * What a thread knows of the limits. No size is kept as a number, only how a value stands to one.
 *
 * <p>A worker may wait only if it has seen the count within the limits, since it got its slot and last read them. Of the
 * workers at rest, the one whose slot was reserved last has seen all their slots. So none is surplus, provided that
 * whoever lowers the limits wakes those who have read the old ones, which is a debt.
 */
final class LimitSteps {
    /** The tags of a {@link KnownLimits}. Current limits were read under a lock that is still held. */
    private static final int CURRENT = 1;

    /** Read by a worker, and no older than its last reading without the lock. */
    private static final int RECENT = 2;

    private static final int TIME_OUT = 4;
    private static final int NO_TIME_OUT = 8;
    private static final int LOWER_MAX = 16;
    private static final int HIGHER_MAX = 32;
    private static final int LOWER_CORE = 64;
    private static final int HIGHER_CORE = 128;

    /** What the caller's function gave last. */
    static final KnownLimits PROPOSED = new KnownLimits(256);

    /** What the thread read last, in a pool that grows first. */
    private static final int LAST = 512;

    /** One way in which the limits can change, as what is then known of the old ones and of the new. */
    private record Change(String text, int before, int after) {}

    private static final List<Change> LOWERINGS = List.of(
            new Change("lowers the maximum", HIGHER_MAX, LOWER_MAX),
            new Change("lowers the core size", HIGHER_CORE | NO_TIME_OUT, LOWER_CORE | NO_TIME_OUT),
            new Change("turns core time-out on", HIGHER_CORE | NO_TIME_OUT, TIME_OUT));

    private static final List<Change> RAISINGS = List.of(new Change("raises the maximum", LOWER_MAX, HIGHER_MAX));

    private LimitSteps() {}

    static void readLimits(boolean growsFirst, Successors out) {
        LocalState state = out.state;
        boolean locked = state.lockDepth > 0;
        if (!locked) {
            state.seenWithin = 0;
            forget(state, WITHIN_MAX | WITHIN_FLOOR, RECENT);
        }
        forget(state, AT_LEAST_MAX, LAST);
        int tags = (locked ? CURRENT : 0) | (state.self() >= 0 ? RECENT : 0) | (growsFirst ? LAST : 0);
        if (growsFirst || (!locked && state.self() == Event.CHOSEN)) {
            out.answer(new KnownLimits(tags), Kind.READ_LIMITS, "reads the limits");
        } else {
            out.answer(new KnownLimits(tags));
        }
    }

    static void writeLimits(boolean growsFirst, AbstractValue value, Successors out) {
        LocalState state = out.state;
        if (state.lockDepth == 0) {
            throw out.unfollowed("a change of the limits without the lock");
        }
        forget(state, LOWER | HIGHER, LOWER_MAX | HIGHER_MAX | LOWER_CORE | HIGHER_CORE)
                .answer(Token.DEAD);
        for (Change way : growsFirst ? RAISINGS : LOWERINGS) {
            LocalState next = state.copy()
                    .replace(fact -> fact instanceof KnownLimits sizes && sizes.has(CURRENT)
                            ? new KnownLimits(way.before)
                            : fact.equals(PROPOSED) && value.equals(PROPOSED) ? new KnownLimits(way.after) : fact);
            out.add(growsFirst ? Kind.RAISE_MAXIMUM : Kind.LOWER_LIMITS, way.text, unlocked(next));
        }
        out.add(unlocked(state));
    }

    static void readSize(FieldInsnNode access, AbstractValue holder, Successors out) {
        KnownLimits sizes = holder instanceof KnownLimits known ? known : KnownLimits.ANY;
        int tags = AT_MOST_MAX | sizes.tag(CURRENT, AT_LEAST_CORE) | sizes.tag(RECENT, WITHIN_MAX);
        switch (access.name) {
            case "core" -> {
                int change = sizes.tag(LOWER_CORE, LOWER) | sizes.tag(HIGHER_CORE, HIGHER);
                int floor = sizes.tag(RECENT | NO_TIME_OUT, WITHIN_FLOOR);
                out.answer(Range.from(sizes.tag(HIGHER_CORE, 1), tags | change | floor));
            }
            case "max" -> {
                int change = sizes.tag(LOWER_MAX, LOWER) | sizes.tag(HIGHER_MAX, HIGHER);
                out.answer(Range.from(1, tags | change | sizes.tag(LAST, AT_LEAST_MAX)));
            }
            case "coreTimeOut" -> {
                if (!sizes.has(NO_TIME_OUT) && sizes.has(CURRENT)) {
                    out.answer(Range.of(true), Kind.CORE_TIME_OUT_IS_ON, "finds core time-out on");
                } else if (!sizes.has(NO_TIME_OUT)) {
                    out.answer(Range.of(true));
                }
                if (sizes.has(RECENT)
                        && access.getPrevious() instanceof VarInsnNode load
                        && load.getOpcode() == Opcodes.ALOAD) {
                    out.state.top().locals.set(load.var, new KnownLimits(sizes.tags() | NO_TIME_OUT));
                }
                if (!sizes.has(TIME_OUT)) {
                    out.answer(Range.of(false));
                }
            }
            default -> out.answer(access.desc.equals("J") ? Token.WIDE : Range.ANY);
        }
    }

    /** The thread has found that {@code value} is at most {@code bound}. */
    static void atMost(Range value, Range bound, LocalState state) {
        if (value.has(COUNT) && state.self() >= 0) {
            state.seenWithin |= bound.tags() & (WITHIN_MAX | WITHIN_FLOOR);
        }
    }

    /** The thread has reserved a slot, which no count that it has read includes. */
    static LocalState reserved(LocalState state) {
        state.seenWithin = 0;
        return forget(state, COUNT, 0).replace(fact -> fact instanceof Reading ? Range.ANY : fact);
    }

    static boolean mayWait(boolean timed, Successors out) {
        LocalState state = out.state;
        boolean may = state.self() < 0 || (state.seenWithin & (timed ? WITHIN_MAX : WITHIN_FLOOR)) != 0;
        if (!may) {
            out.breach(
                    Invariant.WITHIN_BOUND,
                    "a worker may wait" + (timed ? " above the maximum size." : " for ever above the core size."));
        }
        state.seenWithin = 0;
        return may;
    }

    static LocalState unlocked(LocalState state) {
        return forget(state, AT_LEAST_CORE, CURRENT);
    }

    /** 0 and 1 are within every maximum, so they keep their tags. */
    private static LocalState forget(LocalState state, int ofRanges, int ofSizes) {
        return state.replace(fact -> fact instanceof Range range && !range.equals(Range.of(range.least()))
                ? range.without(ofRanges)
                : fact instanceof KnownLimits sizes ? new KnownLimits(sizes.tags() & ~ofSizes) : fact);
    }
}
