package org.poolproof.explorer.natives;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The natives of numbers, and the methods that an unknown or a time passes through without deciding anything. */
final class Numbers {
    static final Map<Character, Class<?>> BOXES = Map.of(
            'Z',
            Boolean.class,
            'B',
            Byte.class,
            'C',
            Character.class,
            'S',
            Short.class,
            'I',
            Integer.class,
            'J',
            Long.class,
            'F',
            Float.class,
            'D',
            Double.class);

    private Numbers() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (name.startsWith("java/lang/StrictMath.") && !method.hasCode()) {
            return Numbers::onThisJvm;
        }
        if (name.startsWith("java/util/concurrent/TimeUnit.")) {
            return TimeUnits.find(method);
        }
        return switch (name) {
            case "java/lang/Long.valueOf", "java/lang/Integer.valueOf" ->
                method.descriptor().charAt(1) == 'L' ? null : Numbers::boxOfATime;
            case "java/lang/Math.max", "java/lang/Math.min" -> Numbers::extreme;
            case "java/lang/Float.floatToRawIntBits" ->
                call -> Float.floatToRawIntBits((Float) Values.known(call.argument(0)));
            case "java/lang/Float.intBitsToFloat" -> call -> Float.intBitsToFloat(call.intArgument(0));
            case "java/lang/Double.doubleToRawLongBits" ->
                call -> Double.doubleToRawLongBits((Double) Values.known(call.argument(0)));
            case "java/lang/Double.longBitsToDouble" ->
                call -> Double.longBitsToDouble(Values.asLong(call.argument(0)));
            default -> null;
        };
    }

    /** {@code value} as an object, if it is a primitive of that sort. */
    static Object box(Execution run, Object value, char sort) {
        Class<?> box = BOXES.get(sort);
        if (box == null) {
            return value;
        }
        GuestClass type = run.classes().named(Type.getInternalName(box));
        run.initialise(type);
        return run.call(type.method("valueOf(" + sort + ")" + Type.getDescriptor(box)), value);
    }

    /** The sort of the primitive in a box; {@code L} if it is no box. */
    static char sortIn(Execution run, Object box) {
        String type = run.heap().typeOf(run.nonNull(box)).name();
        return BOXES.keySet().stream()
                .filter(sort -> Type.getInternalName(Objects.requireNonNull(BOXES.get(sort)))
                        .equals(type))
                .findFirst()
                .orElse('L');
    }

    /** Only a comparison of boxes by identity could tell this one from the cached one. */
    private static Object boxOfATime(Call call) {
        if (Values.isKnown(call.argument(0))
                || (call.argument(0) instanceof Unknown unknown
                        && !(unknown.source() instanceof Unknown.Outside)
                        && !call.run().machine().clock().isReading(unknown))) {
            return Native.DECLINED;
        }
        HeapObject box = call.run().heap().allocate(call.method().owner());
        call.run().memory().write(box, HeapObject.FIRST, call.argument(0));
        return box;
    }

    private static Object extreme(Call call) {
        boolean learnable = call.arguments().stream()
                .anyMatch(value -> value instanceof Unknown unknown && !(unknown.source() instanceof Unknown.Outside));
        return learnable ? Arithmetic.binary(Opcodes.IOR, call.argument(0), call.argument(1)) : Native.DECLINED;
    }

    private static Object onThisJvm(Call call) {
        Object[] arguments = call.arguments().stream().map(Values::known).toArray();
        Class<?>[] types = new Class<?>[arguments.length];
        Arrays.fill(types, double.class);
        try {
            return StrictMath.class.getMethod(call.method().name(), types).invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(call.method().toString(), e);
        }
    }
}
