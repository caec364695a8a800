package org.poolproof.checker.explore.vm;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Where a branch or a switch goes. */
final class Jumps implements Opcodes {
    private static final Set<Object> TIMES = Set.of("the clock", Unknown.NOW, Unknown.FROM_NOW);

    private Jumps() {}

    static int target(Execution run, Frame frame, AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            int key = Values.asInt(frame.pop());
            boolean listed = key >= table.min && key <= table.max;
            return frame.code.target(listed ? table.labels.get(key - table.min) : table.dflt);
        }
        if (instruction instanceof LookupSwitchInsnNode lookup) {
            int index = lookup.keys.indexOf(Values.asInt(frame.pop()));
            return frame.code.target(index >= 0 ? lookup.labels.get(index) : lookup.dflt);
        }
        int opcode = instruction.getOpcode();
        int target = frame.code.target(((JumpInsnNode) instruction).label);
        if (opcode == GOTO) {
            return target;
        }
        boolean twoOperands = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
        Object right = twoOperands ? frame.pop() : opcode >= IFNULL ? Values.NULL : (Object) 0;
        Object left = frame.pop();
        boolean unknown = left instanceof Unknown || right instanceof Unknown;
        if (unknown && guardsOnlyAStatistic(run, frame, target)) {
            return frame.pc + 1;
        }
        if (run.isStep() && (isTime(left) || isTime(right)) && guardsAPlainBlock(frame, target)) {
            return run.step().choose(2) == 0 ? target : frame.pc + 1;
        }
        return holds(opcode, left, right) ? target : frame.pc + 1;
    }

    private static boolean holds(int opcode, Object left, Object right) {
        return switch (opcode) {
            case IFEQ, IF_ICMPEQ, IF_ACMPEQ, IFNULL -> Values.same(left, right);
            case IFNE, IF_ICMPNE, IF_ACMPNE, IFNONNULL -> !Values.same(left, right);
            case IFLT, IF_ICMPLT -> Values.asInt(left) < Values.asInt(right);
            case IFGE, IF_ICMPGE -> Values.asInt(left) >= Values.asInt(right);
            case IFGT, IF_ICMPGT -> Values.asInt(left) > Values.asInt(right);
            default -> Values.asInt(left) <= Values.asInt(right);
        };
    }

    /** Whether the branch is {@code if (...) object.statistic = local;}, which leads to one state either way. */
    private static boolean guardsOnlyAStatistic(Execution run, Frame frame, int target) {
        if (target == frame.pc + 4
                && frame.code.at(frame.pc + 1) instanceof VarInsnNode holder
                && holder.getOpcode() == ALOAD
                && frame.code.at(frame.pc + 2) instanceof VarInsnNode value
                && value.getOpcode() < ALOAD
                && frame.code.at(frame.pc + 3) instanceof FieldInsnNode store
                && store.getOpcode() == PUTFIELD
                && frame.locals[holder.var] instanceof HeapObject object
                && !run.memory().isPrivate(object)) {
            int slot = HeapObject.slotOf(run.classes().named(store.owner).field(store.name));
            return run.memory().locate(object, slot).isIgnoredIn(object);
        }
        return false;
    }

    private static boolean isTime(Object value) {
        return value instanceof Unknown unknown && TIMES.contains(unknown.source());
    }

    /**
     * Whether the branch only skips a block that ends where the branch leads, as {@code if (elapsed > limit) warn();}
     * does. Both ways are then searched. A loop that ends by the clock is not such a block: it would seem endless.
     */
    private static boolean guardsAPlainBlock(Frame frame, int target) {
        for (int pc = frame.pc + 1; pc < target; pc++) {
            int opcode = frame.code.at(pc).getOpcode();
            if ((opcode >= TABLESWITCH && opcode <= RETURN) || opcode == ATHROW) {
                return false;
            }
            if (frame.code.at(pc) instanceof JumpInsnNode jump
                    && (frame.code.target(jump.label) <= pc || frame.code.target(jump.label) > target)) {
                return false;
            }
        }
        return target > frame.pc;
    }
}
