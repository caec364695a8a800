package org.poolproof.checker.replay;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of real objects, as far as reflection may read them. */
final class Fields {
    private Fields() {}

    static boolean isPrimitive(Object holder, String name) {
        return named(holder, name)
                .filter(field -> field.getType().isPrimitive())
                .isPresent();
    }

    /** Null if there is no such field. */
    static @Nullable Object read(Object holder, String name) {
        return named(holder, name).map(field -> read(holder, field)).orElse(null);
    }

    static List<Object> reachable(Object root) {
        List<Object> found = new ArrayList<>(List.of(root));
        Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int next = 0; next < found.size(); next++) {
            Object holder = found.get(next);
            of(holder)
                    .filter(field -> !field.getType().isPrimitive())
                    .map(field -> read(holder, field))
                    .filter(held -> held != null && met.add(held))
                    .forEach(found::add);
        }
        return found;
    }

    private static Optional<Field> named(Object holder, String name) {
        return of(holder).filter(field -> field.getName().equals(name)).findFirst();
    }

    private static Stream<Field> of(Object holder) {
        return Stream.<Class<?>>iterate(holder.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
    }

    private static @Nullable Object read(Object holder, Field field) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
