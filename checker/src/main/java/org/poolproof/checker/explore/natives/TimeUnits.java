package org.poolproof.checker.explore.natives;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;

/** The conversions of {@code TimeUnit}. The real ones test for overflow, which a time that is only measured cannot pass. */
final class TimeUnits {
    private static final Map<String, TimeUnit> TARGETS = Map.of(
            "toNanos(J)J", TimeUnit.NANOSECONDS,
            "toMicros(J)J", TimeUnit.MICROSECONDS,
            "toMillis(J)J", TimeUnit.MILLISECONDS,
            "toSeconds(J)J", TimeUnit.SECONDS);

    private TimeUnits() {}

    static @Nullable Native find(GuestMethod method) {
        TimeUnit target = TARGETS.get(method.signature());
        if (target == null || !method.owner().name().equals("java/util/concurrent/TimeUnit")) {
            return null;
        }
        return call -> call.argument(1) instanceof Unknown unknown
                ? unknown
                : (Object) target.convert((Long) call.argument(1), unitOf(call));
    }

    private static TimeUnit unitOf(Call call) {
        int slot = HeapObject.slotOf(call.method().owner().field("name"));
        return TimeUnit.valueOf(
                Texts.constant(call.run().nonNull(call.run().memory().read(call.object(0), slot))));
    }
}
