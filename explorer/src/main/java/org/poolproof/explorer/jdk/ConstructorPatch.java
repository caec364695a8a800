package org.poolproof.explorer.jdk;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reflective construction. */
final class ConstructorPatch {
    private ConstructorPatch() {}

    public static Object newInstance(Constructor<?> constructor, @Nullable Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        Class<?> type = constructor.getDeclaringClass();
        if (type.isEnum()) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new InstantiationException();
        }
        MethodPatch.admit(constructor, null);
        return Objects.requireNonNull(MethodPatch.call(constructor, null, arguments));
    }
}
