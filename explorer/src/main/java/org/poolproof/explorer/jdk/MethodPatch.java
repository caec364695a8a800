package org.poolproof.explorer.jdk;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Real;

/** Reflective calls, and the checks that all reflective uses share. */
final class MethodPatch {
    /** A value of each of these types can be widened to those after it. */
    private static final List<Class<?>> NUMBERS =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private static final List<Class<?>> BOXES =
            List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    private MethodPatch() {}

    @Real("java/lang/reflect/AccessibleObject.override")
    static native boolean isOpened(AccessibleObject member);

    public static @Nullable Object invoke(
            Method method, @Nullable Object receiver, @Nullable Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        admit(method, receiver);
        return call(method, receiver, arguments);
    }

    static <M extends AccessibleObject & Member> void admit(M member, @Nullable Object receiver)
            throws IllegalAccessException {
        Class<?> owner = member.getDeclaringClass();
        if (!isOpened(member) && !Jvm.mayAccess(owner, member.getModifiers())) {
            throw new IllegalAccessException("cannot access a member of class " + owner.getName());
        }
        if (Modifier.isStatic(member.getModifiers()) || member instanceof java.lang.reflect.Constructor<?>) {
            Jvm.initialise(owner);
        } else if (!owner.isInstance(Objects.requireNonNull(receiver))) {
            throw new IllegalArgumentException("object is not an instance of declaring class");
        }
    }

    static @Nullable Object call(Executable target, @Nullable Object receiver, @Nullable Object @Nullable [] arguments)
            throws InvocationTargetException {
        Class<?>[] types = target.getParameterTypes();
        @Nullable Object[] given = arguments == null ? new Object[0] : arguments.clone();
        if (given.length != types.length) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        for (int i = 0; i < types.length; i++) {
            given[i] = fitted(given[i], types[i]);
        }
        try {
            return Jvm.invoke(target, receiver, given);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    /** {@code value} as one of {@code type}, or of a box that converts to it. */
    static @Nullable Object fitted(@Nullable Object value, Class<?> type) {
        if (!fits(value, type)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return value instanceof Character letter && NUMBERS.contains(type) ? (Object) (int) letter : value;
    }

    static boolean fits(@Nullable Object value, Class<?> type) {
        if (!type.isPrimitive()) {
            return value == null || type.isInstance(value);
        }
        if (value == null || type == boolean.class || type == char.class) {
            return type == char.class ? value instanceof Character : value instanceof Boolean;
        }
        int rank = BOXES.indexOf(value instanceof Character ? Integer.class : value.getClass());
        return rank >= 0 && rank <= NUMBERS.indexOf(type);
    }
}
