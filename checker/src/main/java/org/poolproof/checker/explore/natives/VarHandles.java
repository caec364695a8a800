package org.poolproof.checker.explore.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Arithmetic;
import org.poolproof.checker.explore.vm.Execution;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Values;

/** {@code VarHandle} on fields and array elements, and the lookups that make one. */
final class VarHandles {
    private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";

    private VarHandles() {}

    static @Nullable Native find(GuestMethod method) {
        String owner = method.owner().name();
        if (owner.equals(VAR_HANDLE)) {
            if (method.name().endsWith("Fence")) {
                return call -> Values.NULL;
            }
            if (method.name().startsWith("withInvoke")) {
                return call -> call.argument(0);
            }
            return AccessModes.isAccess(method.name()) ? VarHandles::access : null;
        }
        return switch (owner + "." + method.name()) {
            case "java/lang/invoke/MethodHandles.lookup", "java/lang/invoke/MethodHandles.privateLookupIn" ->
                VarHandles::lookup;
            case "java/lang/invoke/MethodHandles.arrayElementVarHandle" ->
                call -> handle(call, Reflection.classOf(call, 0));
            case LOOKUP + ".findVarHandle", LOOKUP + ".findStaticVarHandle" ->
                call -> handle(call, Reflection.classOf(call, 1).field(Texts.constant(call, 2)));
            case LOOKUP + ".lookupClass" -> call -> call.run().machine().mirror(lookupClassOf(call));
            case LOOKUP + ".ensureInitialized" -> call -> call.argument(1);
            default -> null;
        };
    }

    private static Object lookup(Call call) {
        return call.run()
                .machine()
                .constant(call.run().classes().named(LOOKUP), call.run().caller());
    }

    private static String lookupClassOf(Call call) {
        return ((GuestClass) Objects.requireNonNull(call.object(0).payload())).name();
    }

    private static HeapObject handle(Call call, Object target) {
        return call.run().machine().constant(call.run().classes().named(VAR_HANDLE), target);
    }

    private static Object access(Call call) {
        Execution run = call.run();
        HeapObject object;
        int slot;
        int firstOperand;
        char sort;
        if (call.object(0).payload() instanceof GuestField field) {
            object = field.isStatic() ? run.machine().statics(field.owner()) : call.object(1);
            slot = HeapObject.slotOf(field);
            firstOperand = field.isStatic() ? 1 : 2;
            sort = field.descriptor().charAt(0);
        } else {
            object = call.object(1);
            slot = run.elementSlot(object, call.argument(2));
            firstOperand = 3;
            sort = run.heap().typeOf(object).name().charAt(1);
        }
        Type[] given = Type.getArgumentTypes(call.descriptor());
        List<Object> operands = new ArrayList<>();
        for (int i = firstOperand; i < call.arguments().size(); i++) {
            operands.add(convert(call.argument(i), given[i - 1].getDescriptor().charAt(0), sort));
        }
        String name = call.method().name();
        Object result = AccessModes.apply(run, name, object, slot, operands);
        boolean givesValue = name.startsWith("get") || name.startsWith("compareAndExchange");
        return givesValue && call.resultSort() != 'V' ? convert(result, sort, call.resultSort()) : result;
    }

    private static Object convert(Object value, char from, char to) {
        if (from == to || (isReference(from) && isReference(to)) || (to == 'I' && "BCS".indexOf(from) >= 0)) {
            return value;
        }
        if (from == 'I' && to == 'J') {
            return Arithmetic.unary(Opcodes.I2L, value);
        }
        throw new Unsupported("a VarHandle access that boxes or converts its value");
    }

    private static boolean isReference(char sort) {
        return sort == 'L' || sort == '[';
    }
}
