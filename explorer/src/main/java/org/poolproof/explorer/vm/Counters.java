package org.poolproof.explorer.vm;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.value.Unknown;

/**
 * Local counters that a loop increments for as long as it spins. Past a limit, one is only known to be at least that, so
 * the loop comes back to a state already seen. A comparison that this cannot settle raises the limit, and any other use
 * but a remainder makes the counter exact for good.
 */
final class Counters {
    private static final long FIRST_LIMIT = 40;
    private static final int LAST_LIMIT = 1 << 20;

    /** The classes that count down the rounds of a spin, which may end at any time. They count nothing else so far. */
    private static final String SPINS_BEFORE_PARKING =
            "java/util/concurrent/(Exchanger|Phaser|LinkedTransferQueue|SynchronousQueue).*";

    private final Map<Object, Long> limits = new HashMap<>();

    /** The source of a counter that has passed its limit. */
    record Past(Counters counters, Object site) implements Unknown.Source {
        @Override
        public RuntimeException needed() {
            return beyond(LAST_LIMIT);
        }

        /** What to throw so that the counter is exact until it is past {@code number}. */
        Restart beyond(long number) {
            boolean helps = number >= counters.limit(site) && number < LAST_LIMIT;
            return Restart.ofStates(() -> counters.limits.put(site, helps ? number + 1 : Long.MAX_VALUE));
        }
    }

    private long limit(Object site) {
        return limits.getOrDefault(site, FIRST_LIMIT);
    }

    /** The value of a local after {@code instruction}. A dead one has none. */
    Object increment(Execution run, IincInsnNode instruction, Object value) {
        if (instruction.incr == -1
                && value instanceof Integer left
                && left > FIRST_LIMIT
                && run.machine().reductions().models()
                && run.thread.top().method.owner().name().matches(SPINS_BEFORE_PARKING)) {
            run.note("The JDK's spinning before a thread parks was cut short.");
            return 1;
        }
        return value instanceof Integer || value instanceof Unknown
                ? add(run, instruction, value, instruction.incr)
                : value;
    }

    /** Whether {@code frame} stirs the random number by which an {@code Exchanger} varies its spin, and which never repeats. */
    static boolean isSpinsRandomness(Execution run, Frame frame) {
        return frame.method.owner().name().equals("java/util/concurrent/Exchanger")
                && run.machine().reductions().models();
    }

    /** Whether the addition at which {@code frame} stands is {@code local = local + 1}, as that of a long always is. */
    static boolean isIncrement(Frame frame) {
        if (frame.pc < 2 || !(frame.code.at(frame.pc - 2) instanceof VarInsnNode load)) {
            return false;
        }
        int one = frame.code.at(frame.pc - 1).getOpcode();
        int next = frame.code.at(frame.pc + 1).getOpcode();
        return (one == Opcodes.ICONST_1 || one == Opcodes.LCONST_1)
                && frame.code.at(frame.pc + (next == Opcodes.DUP || next == Opcodes.DUP2 ? 2 : 1))
                        instanceof VarInsnNode store
                && store.getOpcode() >= Opcodes.ISTORE
                && store.var == load.var;
    }

    /** {@code value + step}, as the counter of {@code site}. */
    Object add(Execution run, Object site, Object value, Number step) {
        if (value instanceof Unknown unknown && unknown.source() instanceof Past && step.longValue() > 0) {
            return value;
        }
        boolean wide = step instanceof Long;
        Object next = Arithmetic.binary(run, wide ? Opcodes.LADD : Opcodes.IADD, value, step);
        if (next instanceof Number count
                && count.longValue() > FIRST_LIMIT
                && step.longValue() == 1
                && run.isDivisible()
                && !run.machine().triesSamples()
                && run.thread.top().method.owner().origin() == GuestClass.Origin.USER
                && count.longValue() > limit(site)) {
            run.note("A counter in a loop was taken not to overflow, at %s.", run.position());
            return new Unknown(new Past(this, site), wide, limit(site), wide ? Long.MAX_VALUE : Integer.MAX_VALUE);
        }
        return next;
    }

    /** Before two longs are compared, which loses the bound that a branch would need. */
    static void compare(Object one, Object other) {
        if (one instanceof Unknown unknown
                && unknown.source() instanceof Past counter
                && other instanceof Long bound
                && bound >= unknown.least()) {
            throw counter.beyond(bound);
        }
    }
}
