package org.poolproof.checker.explore.natives;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;
import org.poolproof.checker.explore.vm.Values;

/** The natives of {@code Object}, and as much of {@code Class} as ordinary code needs. */
final class Reflection {
    private Reflection() {}

    static @Nullable Native find(GuestMethod method) {
        return switch (method.owner().name() + "." + method.name()) {
            case "java/lang/Object.getClass" ->
                call -> mirror(call, call.run().heap().typeOf(call.object(0)));
            case "java/lang/Object.hashCode" -> Reflection::identityHash;
            case "java/lang/System.identityHashCode" -> Reflection::identityHash;
            case "java/lang/Object.clone" -> call -> call.run().memory().copy(call.object(0));
            case "java/lang/Class.getPrimitiveClass" ->
                call -> call.run().machine().mirror(Texts.constant(call, 0));
            case "java/lang/Class.getName", "java/lang/Class.getSimpleName", "java/lang/Class.getCanonicalName" ->
                call -> call.run().machine().text();
            // Assertions are on, except in the JDK.
            case "java/lang/Class.desiredAssertionStatus" ->
                call -> Values.of(!classOf(call, 0).name().startsWith("java/"));
            case "java/lang/Class.getComponentType" -> Reflection::componentType;
            case "java/lang/Class.isAssignableFrom" ->
                call -> Values.of(classOf(call, 1).isSubtypeOf(classOf(call, 0)));
            case "java/lang/Class.isInstance" -> Reflection::isInstance;
            case "java/lang/reflect/Array.newInstance" ->
                method.descriptor().contains("[I") ? null : Reflection::newArray;
            default -> null;
        };
    }

    /** The class that a {@code Class} argument stands for. */
    static GuestClass classOf(Call call, int index) {
        Machine.Mirror mirror =
                (Machine.Mirror) Objects.requireNonNull(call.object(index).payload());
        return call.run().classes().named(mirror.name());
    }

    /** The JDK's hash tables work with any code, so they get the same for every object. */
    private static Object identityHash(Call call) {
        return call.run().isCalledBy("java/util/") && !call.run().isCalledBy("java/util/Objects")
                ? (Object) 0
                : new Unknown("an identity hash code", false);
    }

    private static HeapObject mirror(Call call, GuestClass type) {
        return call.run().machine().mirror(type.name());
    }

    private static Object componentType(Call call) {
        GuestClass component = classOf(call, 0).component();
        if (component == null) {
            throw new Unsupported("the component type of " + classOf(call, 0));
        }
        return mirror(call, component);
    }

    private static Object isInstance(Call call) {
        return Values.of(call.argument(1) instanceof HeapObject object
                && call.run().heap().typeOf(object).isSubtypeOf(classOf(call, 0)));
    }

    private static Object newArray(Call call) {
        if (call.intArgument(1) < 0) {
            throw call.run().raise("java/lang/NegativeArraySizeException");
        }
        return call.run().heap().allocateArray(call.run().classes().arrayOf(classOf(call, 0)), call.intArgument(1));
    }
}
