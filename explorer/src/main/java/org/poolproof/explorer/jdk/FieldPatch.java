package org.poolproof.explorer.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Vm;

/** Reflective reads and writes. */
final class FieldPatch {
    private FieldPatch() {}

    public static @Nullable Object get(Field field, @Nullable Object receiver) throws IllegalAccessException {
        MethodPatch.admit(field, receiver);
        return Jvm.get(field, receiver);
    }

    public static void set(Field field, @Nullable Object receiver, @Nullable Object value)
            throws IllegalAccessException {
        MethodPatch.admit(field, receiver);
        int modifiers = field.getModifiers();
        if (Modifier.isFinal(modifiers)
                && (Modifier.isStatic(modifiers)
                        || !MethodPatch.isOpened(field)
                        || field.getDeclaringClass().isRecord())) {
            throw new IllegalAccessException("Can not set final field " + field.getName());
        }
        Jvm.set(field, receiver, MethodPatch.fitted(value, field.getType()));
    }

    private static Object get(Field field, @Nullable Object receiver, Class<?> type) throws IllegalAccessException {
        return Objects.requireNonNull(
                MethodPatch.fitted(field.getType().isPrimitive() ? get(field, receiver) : null, type));
    }

    public static boolean getBoolean(Field field, @Nullable Object receiver) throws IllegalAccessException {
        return (Boolean) get(field, receiver, boolean.class);
    }

    public static int getInt(Field field, @Nullable Object receiver) throws IllegalAccessException {
        return ((Number) get(field, receiver, int.class)).intValue();
    }

    public static long getLong(Field field, @Nullable Object receiver) throws IllegalAccessException {
        return ((Number) get(field, receiver, long.class)).longValue();
    }

    public static void setBoolean(Field field, @Nullable Object receiver, boolean value) throws IllegalAccessException {
        set(field, receiver, value);
    }

    public static void setInt(Field field, @Nullable Object receiver, int value) throws IllegalAccessException {
        set(field, receiver, value);
    }

    public static void setLong(Field field, @Nullable Object receiver, long value) throws IllegalAccessException {
        set(field, receiver, value);
    }

    @SuppressWarnings("DoNotCallSuggester") // The JDK calls it.
    public static Object getFieldAccessor(Field field) {
        throw Vm.unsupported("a reflective access to a byte, a char, a short, a float or a double by its type");
    }
}
