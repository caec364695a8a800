package org.poolproof.explorer.vm;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.IincInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.value.Unknown;

/**
 * Local counters that a loop increments for as long as it spins. Past a limit, one is only known to be at least that, so
 * the loop comes back to a state already seen. A comparison that this cannot settle raises the limit, and any other use
 * but a remainder makes the counter exact for good.
 */
final class Counters {
    private static final int FIRST_LIMIT = 40;
    private static final int LAST_LIMIT = 1 << 20;

    private final Map<Object, Integer> limits = new HashMap<>();

    /** The source of a counter that has passed its limit. */
    record Past(Counters counters, Object site) implements Unknown.Source {
        @Override
        public RuntimeException needed() {
            return beyond(LAST_LIMIT);
        }

        /** What to throw so that the counter is exact until it is past {@code number}. */
        Restart beyond(long number) {
            return Restart.ofStates(
                    () -> counters.limits.put(site, number < LAST_LIMIT ? (int) number + 1 : Integer.MAX_VALUE));
        }
    }

    /** The value of a local after {@code instruction}. A dead one has none. */
    Object increment(Execution run, IincInsnNode instruction, Object value) {
        if (value instanceof Unknown unknown && unknown.source() instanceof Past && instruction.incr > 0) {
            return value;
        }
        if (!(value instanceof Integer || value instanceof Unknown)) {
            return value;
        }
        Object next = Arithmetic.binary(Opcodes.IADD, value, instruction.incr);
        if (next instanceof Integer count
                && count > FIRST_LIMIT
                && instruction.incr == 1
                && run.isDivisible()
                && run.thread.top().method.owner().origin() == GuestClass.Origin.USER
                && count > limits.getOrDefault(instruction, FIRST_LIMIT)) {
            run.machine().notes().add("A counter in a loop was taken not to overflow, at %s.", run.position());
            return new Unknown(
                    new Past(this, instruction),
                    false,
                    limits.getOrDefault(instruction, FIRST_LIMIT),
                    Integer.MAX_VALUE);
        }
        return next;
    }
}
