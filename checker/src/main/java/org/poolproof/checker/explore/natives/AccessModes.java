package org.poolproof.checker.explore.natives;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Arithmetic;
import org.poolproof.checker.explore.vm.Execution;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Memory;
import org.poolproof.checker.explore.vm.Values;

/**
 * The atomic operations that {@code VarHandle} and {@code Unsafe} share, and that the atomic classes are built from.
 * Under sequential consistency the memory order in a name makes no difference.
 */
final class AccessModes {
    private AccessModes() {}

    static Object apply(Execution run, String name, HeapObject object, int slot, List<Object> operands) {
        Memory memory = run.memory();
        if (name.startsWith("compareAndExchange")) {
            return memory.compareAndExchange(object, slot, operands.get(0), operands.get(1));
        }
        if (name.startsWith("weakCompareAndSet") && run.isStep() && run.step().choose(2) == 1) {
            memory.compareAndExchange(object, slot, operands.get(0), operands.get(0));
            run.step().markOptional(false);
            return Values.of(false);
        }
        if (name.startsWith("compareAndSet") || name.startsWith("weakCompareAndSet")) {
            Object found = memory.compareAndExchange(object, slot, operands.get(0), operands.get(1));
            return Values.of(Values.same(found, operands.get(0)));
        }
        if (name.startsWith("getAndSet")) {
            return memory.update(object, slot, old -> operands.get(0), "swaps %s");
        }
        if (name.startsWith("getAnd")) {
            int opcode = operationOf(name);
            return memory.update(object, slot, old -> combine(opcode, old, operands.get(0)), "updates %s");
        }
        if (name.startsWith("get")) {
            return memory.read(object, slot);
        }
        memory.write(object, slot, operands.get(0));
        return Values.NULL;
    }

    static boolean isAccess(String name) {
        return name.matches("(get|set|put|compareAnd|weakCompareAnd).*");
    }

    private static int operationOf(String name) {
        if (name.startsWith("getAndAdd")) {
            return Opcodes.IADD;
        }
        if (name.startsWith("getAndBitwiseAnd")) {
            return Opcodes.IAND;
        }
        return name.startsWith("getAndBitwiseOr") ? Opcodes.IOR : Opcodes.IXOR;
    }

    private static Object combine(int intOpcode, Object old, Object operand) {
        if (old instanceof Float || old instanceof Double) {
            throw new Unsupported("an atomic update of a floating-point number");
        }
        return Arithmetic.binary(old instanceof Long ? intOpcode + 1 : intOpcode, old, operand);
    }
}
