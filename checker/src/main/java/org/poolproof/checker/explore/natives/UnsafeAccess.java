package org.poolproof.checker.explore.natives;

import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Values;

/** The JDK's internal {@code Unsafe}, on which its atomics rest. An offset is the number of a slot. */
final class UnsafeAccess {
    private UnsafeAccess() {}

    static @Nullable Native find(GuestMethod method) {
        if (method.owner().name().equals("jdk/internal/util/ArraysSupport")
                && method.name().equals("<clinit>")) {
            // It measures the machine's arrays, which a list that grows has no use for.
            return call -> Values.NULL;
        }
        if (!method.owner().name().equals("jdk/internal/misc/Unsafe")) {
            return null;
        }
        if (method.descriptor().startsWith("(Ljava/lang/Object;J") && AccessModes.isAccess(method.name())) {
            return UnsafeAccess::access;
        }
        return switch (method.name()) {
            case "getUnsafe" ->
                call -> call.run().machine().constant(call.method().owner(), UnsafeAccess.class);
            case "objectFieldOffset" -> method.descriptor().contains("String") ? UnsafeAccess::offset : null;
            case "storeFence", "loadFence", "fullFence", "storeStoreFence" -> call -> Values.NULL;
            default -> null;
        };
    }

    private static Object offset(Call call) {
        return (long) HeapObject.slotOf(Reflection.classOf(call, 1).field(Texts.constant(call, 2)));
    }

    private static Object access(Call call) {
        return AccessModes.apply(
                call.run(),
                call.method().name(),
                call.object(1),
                (int) Values.asLong(call.argument(2)),
                call.arguments().subList(3, call.arguments().size()));
    }
}
