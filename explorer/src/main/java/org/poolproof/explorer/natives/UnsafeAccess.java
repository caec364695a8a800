package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The JDK's internal {@code Unsafe}, on which its atomics rest. It reaches fields and elements, and no raw memory. */
final class UnsafeAccess {
    private static final int ARRAY_BASE = 16;
    private static final int FIELD_SHIFT = 3;
    private static final Map<String, Character> SORTS = Map.of(
            "Boolean",
            'Z',
            "Byte",
            'B',
            "Char",
            'C',
            "Short",
            'S',
            "Int",
            'I',
            "Long",
            'J',
            "Float",
            'F',
            "Double",
            'D',
            "Reference",
            'L');

    private UnsafeAccess() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (!name.startsWith("jdk/internal/misc/Unsafe.")) {
            return null;
        }
        if (method.descriptor().startsWith("(Ljava/lang/Object;J")
                && AccessModes.isAccess(method.name())
                && !method.name().matches(".*(Unaligned|Parts)")) {
            for (Map.Entry<String, Character> sort : SORTS.entrySet()) {
                if (method.name().contains(sort.getKey())) {
                    return call -> access(call, sort.getValue());
                }
            }
        }
        return switch (method.name()) {
            case "objectFieldOffset0", "staticFieldOffset0" ->
                call -> offsetOf(Members.field(call.run(), call.object(1)));
            case "objectFieldOffset1" -> UnsafeAccess::namedOffset;
            case "staticFieldBase0" ->
                call -> call.run()
                        .machine()
                        .initialisers()
                        .staticsOf(Members.field(call.run(), call.object(1)).owner());
            case "arrayBaseOffset0" -> call -> ARRAY_BASE;
            case "arrayIndexScale0" -> call -> sizeOf(call.className(1).charAt(1));
            case "ensureClassInitialized0" -> Natives.action(call -> call.run().initialise(call.type(1)));
            case "allocateInstance" -> call -> JvmPrimitives.allocate(call.run(), call.type(1));
            case "throwException" ->
                call -> {
                    throw call.run().raise(call.object(1));
                };
            case "addressSize" -> call -> Long.BYTES;
            case "storeFence", "loadFence", "fullFence", "storeStoreFence" -> AccessModes.fence(method.name());
            default -> null;
        };
    }

    private static long offsetOf(GuestField field) {
        return (long) HeapObject.slotOf(field) << FIELD_SHIFT;
    }

    private static Object namedOffset(Call call) {
        GuestField field = call.type(1).findField(call.text(2));
        if (field == null) {
            throw call.run().raise("java/lang/InternalError", call.text(2));
        }
        return offsetOf(field);
    }

    private static int sizeOf(char sort) {
        return sort == 'Z' || sort == 'B' ? 1 : sort == 'C' || sort == 'S' ? 2 : sort == 'J' || sort == 'D' ? 8 : 4;
    }

    private static Object access(Call call, char sort) {
        Execution run = call.run();
        if (!(Values.known(call.argument(1)) instanceof HeapObject object)) {
            throw new Unsupported("an access to raw memory");
        }
        GuestClass type = run.heap().typeOf(object);
        if (type.isModel()) {
            throw run.machine().bodies().withdraw(type);
        }
        long offset = Values.asLong(call.argument(2));
        List<Object> operands = call.arguments().subList(3, call.arguments().size());
        boolean inArray = type.isArray() && !object.holdsStatics();
        int size = inArray ? sizeOf(type.name().charAt(1)) : 1 << FIELD_SHIFT;
        long index = inArray ? (offset - ARRAY_BASE) / size : offset / size - HeapObject.FIRST;
        if (offset % size == 0 && index >= 0 && index < run.heap().length(object)) {
            char held = inArray
                    ? type.name().charAt(1)
                    : (object.holdsStatics() ? type.staticFields() : type.instanceFields())
                            .get((int) index)
                            .descriptor()
                            .charAt(0);
            if (sort == (held == '[' ? 'L' : held)) {
                return AccessModes.apply(
                        run, call.method().name(), object, HeapObject.FIRST + (int) index, sort, operands);
            }
            if (held == 'B'
                    && inArray
                    && "CSIJ".indexOf(sort) >= 0
                    && call.method().name().matches("(get|put)(Char|Short|Int|Long)")) {
                return bytes(call, object, (int) index, sort, false, operands);
            }
        }
        throw new Unsupported("an access through Unsafe that fits no field or element");
    }

    /** Reads several elements of a byte array as one number, or writes them if there is an operand. */
    static Object bytes(Call call, Object array, Object index, char sort, boolean bigEndian, List<Object> operands) {
        List<Object> arguments = new ArrayList<>(List.of(array, index, (int) sort, Values.of(bigEndian)));
        operands.forEach(number -> arguments.add(sort == 'J' ? number : Arithmetic.unary(Opcodes.I2L, number)));
        return Natives.instead(
                call,
                "SlotsPatch",
                !operands.isEmpty() ? "put" : sort == 'J' ? "getLong" : "getInt",
                arguments.toArray());
    }
}
