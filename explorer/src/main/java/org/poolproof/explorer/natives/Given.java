package org.poolproof.explorer.natives;

import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native.Call;

/** Copies the values that a program was launched with into the interpreted heap. */
final class Given {
    private Given() {}

    static Object find(Call call) {
        for (Object value : call.run().machine().subject().given()) {
            if (Type.getInternalName(value.getClass()).equals(call.className(0))) {
                return copy(call.run(), value, 'L');
            }
        }
        throw new IllegalStateException("the program was given no " + call.type(0));
    }

    private static Object copy(Execution run, @Nullable Object value, char sort) {
        if (value == null) {
            return Values.NULL;
        }
        if (value instanceof Number || value instanceof Boolean) {
            Object primitive = value instanceof Boolean flag ? Values.of(flag) : value;
            return sort == 'L'
                    ? Numbers.box(run, primitive, value instanceof Boolean ? 'Z' : value instanceof Long ? 'J' : 'I')
                    : primitive;
        }
        if (value instanceof String text) {
            return run.constants().string(text);
        }
        if (value instanceof Class<?> type) {
            return run.constants().mirror(Classes.nameOf(Type.getType(type)));
        }
        if (value instanceof Enum<?> constant) {
            return run.readStatic(Type.getInternalName(constant.getDeclaringClass()), constant.name());
        }
        if (value instanceof List<?> list) {
            HeapObject elements = run.heap()
                    .arrayOf(
                            "[Ljava/lang/Object;",
                            list.stream().map(each -> copy(run, each, 'L')).toList());
            return run.call(
                    run.classes().named("java/util/Arrays").method("asList([Ljava/lang/Object;)Ljava/util/List;"),
                    elements);
        }
        return copyRecord(run, (Record) value);
    }

    /** No constructor or initialiser runs: the original has been through them. */
    private static HeapObject copyRecord(Execution run, Record value) {
        GuestClass type = run.classes().named(Type.getInternalName(value.getClass()));
        HeapObject copy = run.heap().allocate(type);
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            GuestField field = type.field(component.getName());
            try {
                component.getAccessor().setAccessible(true);
                Object part = component.getAccessor().invoke(value);
                run.memory()
                        .write(
                                copy,
                                HeapObject.slotOf(field),
                                copy(run, part, field.descriptor().charAt(0)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
        return copy;
    }
}
