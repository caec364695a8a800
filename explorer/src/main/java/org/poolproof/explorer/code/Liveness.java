package org.poolproof.explorer.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The backward data-flow analysis of live locals. A counter that is only ever incremented is dead. */
final class Liveness {
    private Liveness() {}

    static BitSet[] of(Code code) {
        BitSet[] live = new BitSet[code.size()];
        for (int pc = 0; pc < live.length; pc++) {
            live[pc] = new BitSet();
        }
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int pc = live.length - 1; pc >= 0; pc--) {
                BitSet before = liveBefore(code, pc, live);
                changed |= !before.equals(live[pc]);
                live[pc] = before;
            }
        }
        return live;
    }

    private static BitSet liveBefore(Code code, int pc, BitSet[] live) {
        BitSet result = new BitSet();
        for (int next : successors(code, pc)) {
            result.or(live[next]);
        }
        AbstractInsnNode instruction = code.at(pc);
        if (instruction instanceof VarInsnNode local) {
            result.set(local.var, local.getOpcode() < Opcodes.ISTORE);
        }
        for (Code.Handler handler : code.handlers()) {
            if (handler.covers(pc)) {
                result.or(live[handler.target()]);
            }
        }
        return result;
    }

    private static List<Integer> successors(Code code, int pc) {
        AbstractInsnNode instruction = code.at(pc);
        int opcode = instruction.getOpcode();
        List<Integer> next = new ArrayList<>();
        if (instruction instanceof TableSwitchInsnNode table) {
            table.labels.forEach(label -> next.add(code.target(label)));
            next.add(code.target(table.dflt));
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            lookup.labels.forEach(label -> next.add(code.target(label)));
            next.add(code.target(lookup.dflt));
        } else {
            if (instruction instanceof JumpInsnNode jump) {
                next.add(code.target(jump.label));
            }
            boolean leaves = opcode == Opcodes.GOTO
                    || opcode == Opcodes.ATHROW
                    || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
            if (!leaves && pc + 1 < code.size()) {
                next.add(pc + 1);
            }
        }
        return next;
    }
}
