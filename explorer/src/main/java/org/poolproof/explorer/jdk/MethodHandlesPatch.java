package org.poolproof.explorer.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commonest ways to combine method handles. */
final class MethodHandlesPatch {
    private MethodHandlesPatch() {}

    public static MethodHandle insertArguments(MethodHandle handle, int position, @Nullable Object[] values) {
        List<@Nullable Object> inserted = new ArrayList<>(Arrays.asList(values));
        return MethodHandlePatch.handle(
                handle.type().dropParameterTypes(position, position + values.length), arguments -> {
                    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(arguments));
                    all.addAll(position, inserted);
                    return MethodHandlePatch.invokeWithArguments(handle, all.toArray());
                });
    }

    public static MethodHandle dropArguments(MethodHandle handle, int position, Class<?>[] types) {
        int dropped = types.length;
        return MethodHandlePatch.handle(handle.type().insertParameterTypes(position, types), arguments -> {
            List<@Nullable Object> kept = new ArrayList<>(Arrays.asList(arguments));
            kept.subList(position, position + dropped).clear();
            return MethodHandlePatch.invokeWithArguments(handle, kept.toArray());
        });
    }

    public static MethodHandle filterArguments(MethodHandle handle, int position, MethodHandle[] filters) {
        MethodHandle[] kept = filters.clone();
        MethodType type = handle.type();
        for (int i = 0; i < kept.length; i++) {
            type = type.changeParameterType(position + i, kept[i].type().parameterType(0));
        }
        return MethodHandlePatch.handle(type, arguments -> {
            for (int i = 0; i < kept.length; i++) {
                arguments[position + i] =
                        MethodHandlePatch.invokeWithArguments(kept[i], new Object[] {arguments[position + i]});
            }
            return MethodHandlePatch.invokeWithArguments(handle, arguments);
        });
    }

    public static MethodHandle constant(Class<?> type, @Nullable Object value) {
        return MethodHandlePatch.handle(MethodType.methodType(type), arguments -> value);
    }
}
