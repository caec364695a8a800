package org.poolproof.explorer.natives;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Memory;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Order;

/** The atomic operations that {@code VarHandle} and {@code Unsafe} share, and that the atomic classes are built from. */
final class AccessModes {
    private AccessModes() {}

    /** {@code sort} is the first character of the descriptor of the slot's type. */
    static Object apply(Execution run, String name, HeapObject object, int slot, char sort, List<Object> operands) {
        Memory memory = run.memory();
        Order order = Order.of(name);
        if (name.startsWith("compareAndExchange")) {
            return memory.compareAndExchange(object, slot, operands.get(0), operands.get(1), order);
        }
        if (name.startsWith("weakCompareAndSet")
                && mayFailForNoReason(run)
                && run.choose(2) == 1
                && run.takes(Liberty.WEAK_CAS)) {
            memory.update(object, slot, old -> old, Listener.Action.SPURIOUS_FAILURE, order);
            run.step().markOptional(false);
            return Values.of(false);
        }
        if (name.startsWith("compareAndSet") || name.startsWith("weakCompareAndSet")) {
            return Values.of(memory.compareAndSet(object, slot, operands.get(0), operands.get(1), order));
        }
        if (name.startsWith("getAndSet")) {
            return memory.update(object, slot, old -> operands.get(0), Listener.Action.UPDATE, order);
        }
        if (name.startsWith("getAnd")) {
            int opcode = operationOf(name);
            return memory.update(
                    object,
                    slot,
                    old -> Values.narrow(combine(run, opcode, sort, old, operands.get(0)), sort),
                    Listener.Action.UPDATE,
                    order);
        }
        if (name.startsWith("get")) {
            return memory.read(object, slot, order);
        }
        memory.write(object, slot, operands.get(0), order);
        return Values.NULL;
    }

    /** The native of a fence, by its name in {@code VarHandle} or {@code Unsafe}. */
    static Native fence(String name) {
        Order order = name.startsWith("full")
                ? Order.VOLATILE
                : name.matches("(acquire|load).*") ? Order.ACQUIRE : Order.RELEASE;
        return Natives.action(call -> call.run().model().fence(order));
    }

    static boolean isAccess(String name) {
        return name.matches("(get|set|put|compareAnd|weakCompareAnd).*");
    }

    /** The JDK's own loops would only try again, but for an adder's, which goes on to another cell. */
    private static boolean mayFailForNoReason(Execution run) {
        Frame caller = run.innermost(frame -> !frame.method().name().startsWith("weakCompareAndSet")
                && frame.method().owner().origin() != GuestClass.Origin.GENERATED);
        boolean visible = caller != null && caller.method().owner().origin() != GuestClass.Origin.JDK;
        boolean spreads = caller != null && caller.method().owner().name().contains("Striped64");
        return run.isStep()
                ? visible || spreads || !run.machine().reductions().models()
                : visible && run.exploresSetUp();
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

    private static Object combine(Execution run, int intOpcode, char sort, Object old, Object operand) {
        if (sort == 'L' || sort == '[' || (intOpcode == Opcodes.IADD ? sort == 'Z' : sort == 'F' || sort == 'D')) {
            throw run.raise("java/lang/UnsupportedOperationException", null);
        }
        return Arithmetic.binary(run, intOpcode + Math.max(0, "IJFD".indexOf(sort)), old, operand);
    }
}
