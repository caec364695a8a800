package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** {@code VarHandle} on fields and array elements, and the lookups that make one. */
final class VarHandles {
    private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
    private static final String HANDLES = "java/lang/invoke/MethodHandles";
    private static final String LOOKUP = HANDLES + "$Lookup";

    private record ByteView(char sort, boolean bigEndian) {}

    private VarHandles() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (!name.startsWith("java/lang/invoke/")) {
            return null;
        }
        if (name.startsWith(VAR_HANDLE + ".") && AccessModes.isAccess(method.name())) {
            return VarHandles::access;
        }
        if (name.endsWith("Fence")) {
            return AccessModes.fence(method.name());
        }
        return switch (name) {
            case VAR_HANDLE + ".<clinit>", HANDLES + ".<clinit>", LOOKUP + ".<clinit>" -> Natives.NOTHING;
            case VAR_HANDLE + ".withInvokeBehavior",
                    VAR_HANDLE + ".withInvokeExactBehavior",
                    LOOKUP + ".dropLookupMode" -> call -> call.argument(0);
            case HANDLES + ".lookup", HANDLES + ".publicLookup" ->
                call -> lookup(call, Objects.requireNonNull(Natives.caller(call.run(), 0)));
            case HANDLES + ".privateLookupIn" -> VarHandles::privateLookup;
            case LOOKUP + ".in" -> call -> lookup(call, call.type(1));
            case HANDLES + ".arrayElementVarHandle" -> call -> handle(call, call.type(0));
            case HANDLES + ".byteArrayViewVarHandle" -> VarHandles::byteView;
            case HANDLES + ".byteBufferViewVarHandle" ->
                call -> Unknown.outside("a view of bytes through a VarHandle", false);
            case LOOKUP + ".findVarHandle", LOOKUP + ".findStaticVarHandle" -> VarHandles::fieldHandle;
            case LOOKUP + ".unreflectVarHandle" -> call -> handle(call, Members.field(call.run(), call.object(1)));
            case LOOKUP + ".lookupClass" ->
                call -> call.run().constants().mirror((GuestClass)
                        Objects.requireNonNull(call.object(0).payload()));
            case LOOKUP + ".ensureInitialized" ->
                call -> {
                    call.run().initialise(call.type(1));
                    return call.argument(1);
                };
            default ->
                method.owner().name().matches(".*/(VarHandle|MethodHandles?|MethodHandles.Lookup|LambdaMetafactory)")
                                && !method.name().equals("type")
                        ? call -> {
                            throw new Unsupported("the call of " + method);
                        }
                        : null;
        };
    }

    private static Object lookup(Call call, GuestClass type) {
        return call.run().constants().of(call.run().classes().named(LOOKUP), type);
    }

    private static Object privateLookup(Call call) {
        if (Natives.isOfTheJdk(call.type(0)) && !Natives.isOfTheJdk(Natives.caller(call.run(), 0))) {
            throw call.run()
                    .raise("java/lang/IllegalAccessException", "module java.base does not open " + call.type(0));
        }
        return lookup(call, call.type(0));
    }

    private static Object fieldHandle(Call call) {
        GuestField field = call.type(1).findField(call.text(2));
        if (field == null
                || !field.descriptor().equals(Classes.typeOf(call.className(3)).getDescriptor())) {
            throw call.run().raise("java/lang/NoSuchFieldException", call.text(2));
        }
        if (field.isStatic() != call.method().name().contains("Static")
                || !ClassNatives.mayAccess((GuestClass) call.object(0).payload(), field.owner(), field.access())) {
            throw call.run().raise("java/lang/IllegalAccessException", call.text(2));
        }
        return handle(call, field);
    }

    private static HeapObject handle(Call call, Object target) {
        return call.run().constants().of(call.run().classes().named(VAR_HANDLE), target);
    }

    private static Object byteView(Call call) {
        Object order = call.run().readStatic("java/nio/ByteOrder", "BIG_ENDIAN");
        return handle(call, new ByteView(call.className(0).charAt(1), order.equals(call.object(1))));
    }

    private static Object access(Call call, ByteView view) {
        String name = call.method().name();
        if ("CSIJ".indexOf(view.sort()) < 0
                || !List.of("get([BI)" + view.sort(), "set([BI" + view.sort() + ")V")
                        .contains(name + call.descriptor())) {
            throw new Unsupported("a view of bytes, other than by a plain get or set of its own integer type");
        }
        List<Object> arguments = call.arguments();
        return UnsafeAccess.bytes(
                call,
                arguments.get(1),
                arguments.get(2),
                view.sort(),
                view.bigEndian(),
                arguments.subList(3, arguments.size()));
    }

    private static Object access(Call call) {
        if (call.object(0).payload() instanceof ByteView view) {
            return access(call, view);
        }
        Execution run = call.run();
        String name = call.method().name();
        boolean reads = name.matches("get(Volatile|Acquire|Opaque)?");
        int count = reads ? 0 : name.contains("ompareAnd") ? 2 : 1;
        GuestField field = call.object(0).payload() instanceof GuestField found ? found : null;
        int first = field == null ? 3 : field.isStatic() ? 1 : 2;
        if (call.arguments().size() != first + count) {
            throw run.raise("java/lang/invoke/WrongMethodTypeException", null);
        }
        if (field != null && field.isFinal() && !reads) {
            throw run.raise("java/lang/UnsupportedOperationException", null);
        }
        HeapObject object = field != null && field.isStatic() ? run.initialise(field.owner()) : call.object(1);
        GuestClass holder = field != null
                ? field.owner()
                : (GuestClass) Objects.requireNonNull(call.object(0).payload());
        if (!run.heap().typeOf(object).isSubtypeOf(holder)) {
            throw run.raise("java/lang/ClassCastException", null);
        }
        int slot = field != null ? HeapObject.slotOf(field) : run.elementSlot(object, call.argument(2));
        char sort = field != null
                ? field.descriptor().charAt(0)
                : run.heap().typeOf(object).name().charAt(1);
        Type[] given = Type.getArgumentTypes(call.descriptor());
        List<Object> operands = new ArrayList<>();
        for (int i = first; i < call.arguments().size(); i++) {
            requireConvertible(run, given[i - 1], sort);
            operands.add(
                    convert(run, call.argument(i), given[i - 1].getDescriptor().charAt(0), sort));
        }
        for (Object operand : operands) {
            if (operand instanceof HeapObject stored) {
                requireFit(run, stored, field == null ? call.object(0).payload() : field, object);
            }
        }
        Object result = AccessModes.apply(run, name, object, slot, sort, operands);
        char resultSort = name.startsWith("get") || name.startsWith("compareAndExchange")
                ? sort
                : name.contains("ompareAnd") ? 'Z' : 'V';
        return call.resultSort() == 'V' || resultSort == 'V'
                ? Values.NULL
                : convert(run, result, resultSort, call.resultSort());
    }

    /** {@code target} is the handle's field or its type of array. */
    private static void requireFit(Execution run, HeapObject value, @Nullable Object target, HeapObject holder) {
        GuestClass declared = target instanceof GuestField field
                ? run.classes().of(Type.getType(field.descriptor()))
                : ((GuestClass) Objects.requireNonNull(target)).component();
        if (!fits(run, value, declared)) {
            throw run.raise("java/lang/ClassCastException", null);
        }
        if (!fits(run, value, run.heap().typeOf(holder).component())) {
            throw run.raise("java/lang/ArrayStoreException", null);
        }
    }

    private static boolean fits(Execution run, HeapObject value, @Nullable GuestClass type) {
        return type == null || run.heap().isInstance(value, type);
    }

    private static Object convert(Execution run, Object value, char from, char to) {
        if (from == to || isReference(to)) {
            return Numbers.box(run, value, from == to ? 'L' : from);
        }
        if (isReference(from)) {
            char boxed = Numbers.sortIn(run, value);
            if (boxed != to && !widens(boxed, to)) {
                throw run.raise("java/lang/ClassCastException", null);
            }
            return convert(run, run.memory().read((HeapObject) value, HeapObject.FIRST), boxed, to);
        }
        if (!widens(from, to)) {
            throw run.raise("java/lang/invoke/WrongMethodTypeException", null);
        }
        if (from == 'F') {
            return Arithmetic.unary(Opcodes.F2D, value);
        }
        int first = from == 'J' ? Opcodes.L2I : Opcodes.I2L;
        return to == 'S' || to == 'I' ? value : Arithmetic.unary(first + "JFD".indexOf(to), value);
    }

    /** A reference is unboxed only if its declared type could hold a box that fits. */
    private static void requireConvertible(Execution run, Type declared, char to) {
        if (isReference(to) || declared.getSort() < Type.ARRAY) {
            return;
        }
        GuestClass type = run.classes().of(declared);
        boolean fits = Numbers.BOXES.entrySet().stream()
                .anyMatch(box -> (box.getKey() == to || widens(box.getKey(), to))
                        && run.classes().of(Type.getType(box.getValue())).isSubtypeOf(type));
        if (!fits) {
            throw run.raise("java/lang/invoke/WrongMethodTypeException", null);
        }
    }

    private static boolean widens(char from, char to) {
        int rank = "BSIJFD".indexOf(from == 'C' ? 'S' : from);
        return rank >= 0 && rank < "BSIJFD".indexOf(to);
    }

    private static boolean isReference(char sort) {
        return sort == 'L' || sort == '[';
    }
}
