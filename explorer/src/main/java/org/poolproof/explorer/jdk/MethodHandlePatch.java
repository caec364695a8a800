package org.poolproof.explorer.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;

/** Method handles, each a type and a function from boxed arguments. The JDK would spin classes for them. */
final class MethodHandlePatch {
    interface Target {
        @Nullable
        Object call(@Nullable Object[] arguments) throws Throwable;
    }

    private MethodHandlePatch() {}

    @Real("java/lang/invoke/MethodHandle.$target")
    static native Target targetOf(MethodHandle handle);

    @Real("java/lang/invoke/MethodHandle.$target")
    private static native void setTarget(MethodHandle handle, Target target);

    @Real("java/lang/invoke/MethodHandle.type")
    private static native void setType(MethodHandle handle, MethodType type);

    @Replaces("<clinit>")
    public static void initialise() {}

    static MethodHandle handle(MethodType type, Target target) {
        MethodHandle handle = Jvm.allocate(MethodHandle.class);
        setType(handle, type);
        setTarget(handle, target);
        return handle;
    }

    /** What a call of {@code invoke} or {@code invokeExact} with this descriptor does. */
    static @Nullable Object call(MethodHandle handle, @Nullable Object[] arguments, String descriptor, boolean exact)
            throws Throwable {
        if (exact && !handle.type().toMethodDescriptorString().equals(descriptor)) {
            throw new WrongMethodTypeException("expected " + handle.type());
        }
        return invokeWithArguments(handle, arguments);
    }

    public static @Nullable Object invokeWithArguments(MethodHandle handle, @Nullable Object[] arguments)
            throws Throwable {
        MethodType type = handle.type();
        if (arguments.length != type.parameterCount()) {
            if (type.lastParameterType().isArray()) {
                throw Vm.unsupported("a call of a method handle with a variable number of arguments");
            }
            throw new WrongMethodTypeException("expected " + type);
        }
        for (int i = 0; i < arguments.length; i++) {
            if (!MethodPatch.fits(arguments[i], type.parameterType(i))) {
                throw Vm.unsupported("a call of a method handle with an argument of another type");
            }
        }
        return targetOf(handle).call(arguments);
    }

    public static MethodHandle asType(MethodHandle handle, MethodType type) {
        if (type.parameterCount() != handle.type().parameterCount()) {
            throw new WrongMethodTypeException("cannot convert " + handle.type() + " to " + type);
        }
        return handle(type, arguments -> invokeWithArguments(handle, arguments));
    }

    public static MethodHandle bindTo(MethodHandle handle, @Nullable Object first) {
        return MethodHandlesPatch.insertArguments(handle, 0, new Object[] {first});
    }
}
