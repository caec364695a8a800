package org.poolproof.checker.explore.natives;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;
import org.poolproof.checker.explore.vm.Values;

/** Boxes, the parts of {@code Math} that statistics pass through, and the number of processors. */
final class Numbers {
    private static final int PROCESSORS = 2;
    private static final Set<String> BOXINGS =
            Set.of("valueOf(I)Ljava/lang/Integer;", "valueOf(J)Ljava/lang/Long;", "valueOf(C)Ljava/lang/Character;");

    private Numbers() {}

    static @Nullable Native find(GuestMethod method) {
        String owner = method.owner().name();
        if (BOXINGS.contains(method.signature()) && owner.startsWith("java/lang/")) {
            return Numbers::box;
        }
        return switch (owner + "." + method.signature()) {
            case "java/lang/Math.max(II)I", "java/lang/Math.max(JJ)J" -> call -> extreme(call, 1);
            case "java/lang/Math.min(II)I", "java/lang/Math.min(JJ)J" -> call -> extreme(call, -1);
            case "java/lang/Float.floatToRawIntBits(F)I" ->
                call -> Float.floatToRawIntBits((Float) Values.known(call.argument(0)));
            case "java/lang/Float.intBitsToFloat(I)F" -> call -> Float.intBitsToFloat(call.intArgument(0));
            case "java/lang/Double.doubleToRawLongBits(D)J" ->
                call -> Double.doubleToRawLongBits((Double) Values.known(call.argument(0)));
            case "java/lang/Double.longBitsToDouble(J)D" ->
                call -> Double.longBitsToDouble(Values.asLong(call.argument(0)));
            case "java/util/concurrent/atomic/AtomicLong.VMSupportsCS8()Z" -> call -> Values.of(true);
            // It decides the order in which Set.of and Map.of iterate.
            case "jdk/internal/misc/CDS.getRandomSeedForDumping()J" -> call -> 1L;
            case "java/lang/Runtime.availableProcessors()I" -> call -> PROCESSORS;
            default -> null;
        };
    }

    private static Object box(Call call) {
        GuestClass type = call.method().owner();
        if (!(call.argument(0) instanceof Unknown)) {
            return call.run().machine().box(type, call.argument(0));
        }
        HeapObject box = call.run().heap().allocate(type);
        call.run().memory().write(box, HeapObject.slotOf(type.field("value")), call.argument(0));
        return box;
    }

    private static Object extreme(Call call, int sign) {
        if (call.argument(0) instanceof Number left && call.argument(1) instanceof Number right) {
            return sign * Long.compare(left.longValue(), right.longValue()) >= 0 ? left : right;
        }
        return call.argument(call.argument(0) instanceof Unknown ? 0 : 1);
    }
}
