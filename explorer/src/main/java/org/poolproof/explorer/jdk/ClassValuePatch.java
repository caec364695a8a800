package org.poolproof.explorer.jdk;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Real;

/** A model of {@code ClassValue} that keeps nothing, for as long as computing a value afresh cannot be told from keeping it. */
final class ClassValuePatch {
    private ClassValuePatch() {}

    @Real("java/lang/ClassValue.computeValue(Ljava/lang/Class;)Ljava/lang/Object;")
    private static native @Nullable Object compute(ClassValue<?> values, Class<?> type);

    @Model
    @Ghost
    @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality"}) // The value must be the very same each time.
    public static @Nullable Object get(ClassValue<?> values, Class<?> type) {
        int before = Jvm.effects();
        Object value = compute(values, type);
        if (Jvm.effects() != before
                || !(value == null || value == Boolean.TRUE || value == Boolean.FALSE || value instanceof Enum<?>)) {
            Jvm.needReal(ClassValue.class);
        }
        return value;
    }

    @Model
    public static void remove(ClassValue<?> values, Class<?> type) {
        Jvm.needReal(ClassValue.class);
    }
}
