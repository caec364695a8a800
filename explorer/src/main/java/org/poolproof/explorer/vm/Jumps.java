package org.poolproof.explorer.vm;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;

/** Where a branch or a switch goes. */
final class Jumps implements Opcodes {
    private Jumps() {}

    static int target(Execution run, Frame frame, AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            int key = run.known(frame.pop());
            boolean listed = key >= table.min && key <= table.max;
            return frame.code.target(listed ? table.labels.get(key - table.min) : table.dflt);
        }
        if (instruction instanceof LookupSwitchInsnNode lookup) {
            int index = lookup.keys.indexOf(run.known(frame.pop()));
            return frame.code.target(index >= 0 ? lookup.labels.get(index) : lookup.dflt);
        }
        int opcode = instruction.getOpcode();
        int target = frame.code.link(frame.pc) instanceof Integer linked
                ? linked
                : frame.code.link(frame.pc, frame.code.target(((JumpInsnNode) instruction).label));
        if (opcode == GOTO) {
            return target;
        }
        boolean twoOperands = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
        Object right = twoOperands ? frame.pop() : opcode >= IFNULL ? Values.NULL : (Object) 0;
        Object left = frame.pop();
        if (left instanceof Unknown || right instanceof Unknown) {
            return !guardsOnlyAStatistic(run, frame, target) && mayHold(run, opcode, left, right)
                    ? target
                    : frame.pc + 1;
        }
        return holds(opcode, left, right) ? target : frame.pc + 1;
    }

    private static boolean holds(int opcode, Object left, Object right) {
        return switch (opcode) {
            case IFEQ, IF_ICMPEQ, IF_ACMPEQ, IFNULL -> left.equals(right);
            case IFNE, IF_ICMPNE, IF_ACMPNE, IFNONNULL -> !left.equals(right);
            case IFLT, IF_ICMPLT -> (Integer) left < (Integer) right;
            case IFGE, IF_ICMPGE -> (Integer) left >= (Integer) right;
            case IFGT, IF_ICMPGT -> (Integer) left > (Integer) right;
            default -> (Integer) left <= (Integer) right;
        };
    }

    /** An unknown number decides the branch if its range does. If not, one from outside goes both ways. */
    private static boolean mayHold(Execution run, int opcode, Object left, Object right) {
        Unknown sign = (Unknown) Ranges.apply(LCMP, left, right, false);
        if (opcode >= IF_ACMPEQ) {
            throw sign.source().needed();
        }
        boolean first = holds(opcode, (int) sign.least(), 0);
        for (int other = (int) sign.least() + 1; other <= sign.most(); other++) {
            if (holds(opcode, other, 0) != first) {
                if (sign.source() instanceof Counters.Past counter) {
                    throw (left instanceof Unknown ? right : left) instanceof Integer bound
                            ? counter.beyond(bound)
                            : counter.needed();
                }
                if (sign.source() instanceof Unknown.Outside outside) {
                    return run.guess(outside.what());
                }
                throw sign.source().needed();
            }
        }
        return first;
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
            int slot = run.slot(store.owner, store.name);
            return run.memory().locate(object, slot).isIgnoredIn(object);
        }
        return false;
    }
}
