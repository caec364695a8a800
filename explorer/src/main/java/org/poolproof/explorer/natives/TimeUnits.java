package org.poolproof.explorer.natives;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.value.Zone;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Names;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The conversions of {@code TimeUnit}, for unknowns and times. The real ones would decide whether those overflow. */
final class TimeUnits {
    private static final Map<String, TimeUnit> TARGETS = Map.of(
            "toNanos",
            TimeUnit.NANOSECONDS,
            "toMicros",
            TimeUnit.MICROSECONDS,
            "toMillis",
            TimeUnit.MILLISECONDS,
            "toSeconds",
            TimeUnit.SECONDS,
            "toMinutes",
            TimeUnit.MINUTES,
            "toHours",
            TimeUnit.HOURS,
            "toDays",
            TimeUnit.DAYS);

    private TimeUnits() {}

    static @Nullable Native find(GuestMethod method) {
        TimeUnit target = TARGETS.get(method.name());
        if (target != null) {
            return call -> Values.isKnown(call.argument(1))
                    ? Native.DECLINED
                    : convert(call.argument(1), unit(call, 0), target);
        }
        return switch (method.signature()) {
            case "convert(JLjava/util/concurrent/TimeUnit;)J" ->
                call -> Values.isKnown(call.argument(1))
                        ? Native.DECLINED
                        : convert(call.argument(1), unit(call, 2), unit(call, 0));
            // A wait for whole milliseconds and some more lasts at least as long as the nanoseconds that both came
            // from.
            case "sleep(J)V" ->
                call -> call.argument(1) instanceof Time
                        ? Natives.instead(call, "ThreadPatch", "sleepNanos", nanos(call, 1))
                        : Native.DECLINED;
            case "timedWait(Ljava/lang/Object;J)V" ->
                call -> call.argument(2) instanceof Time
                        ? Natives.instead(call, "ObjectPatch", "awaitNanos", call.argument(1), nanos(call, 2))
                        : Native.DECLINED;
            case "timedJoin(Ljava/lang/Thread;J)V" ->
                call -> call.argument(2) instanceof Time
                        ? Natives.instead(call, "ThreadPatch", "joinNanos", call.argument(1), nanos(call, 2))
                        : Native.DECLINED;
            default -> null;
        };
    }

    private static Object nanos(Call call, int index) {
        return convert(call.argument(index), unit(call, 0), TimeUnit.NANOSECONDS);
    }

    private static Object convert(Object value, TimeUnit from, TimeUnit to) {
        long ratio = Math.max(to.convert(1, from), from.convert(1, to));
        boolean finer = to.compareTo(from) < 0;
        if (!(value instanceof Time time) || ratio == 1) {
            return ratio == 1 ? value : Arithmetic.binary(finer ? Opcodes.LMUL : Opcodes.LDIV, value, ratio);
        }
        if (finer && (time.addend() > Zone.HORIZON / ratio || time.addend() < -Zone.HORIZON / ratio)) {
            return time.addend() > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        Time result = finer ? time.times(ratio) : time.dividedBy(ratio);
        return result != null && result.factor() <= result.divisor() ? result : Values.opaque(time);
    }

    private static TimeUnit unit(Call call, int index) {
        return TimeUnit.valueOf(Names.plain(call.run(), call.object(index)));
    }
}
