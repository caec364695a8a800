package org.poolproof.explorer.code;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Finds what the source calls the operands of an instruction: the field or variable that each was loaded from. */
public final class OperandNames {
    private final Code code;
    private final Frame<SourceValue>[] frames;

    public OperandNames(GuestMethod method) {
        code = method.code();
        try {
            frames = new Analyzer<>(new ThroughCopies()).analyze(method.owner().name(), code.method);
        } catch (AnalyzerException e) {
            throw new Unsupported("the code of " + method + ", which is not valid");
        }
    }

    /** The name of the operand {@code below} the top of the stack at {@code pc}; null if it has none. */
    public @Nullable String of(int pc, int below) {
        return of(code.at(pc), below);
    }

    private @Nullable String of(AbstractInsnNode user, int below) {
        Frame<SourceValue> frame = frames[indexOf(user)];
        if (frame == null || below >= frame.getStackSize()) {
            return null;
        }
        Set<AbstractInsnNode> sources = frame.getStack(frame.getStackSize() - 1 - below).insns;
        AbstractInsnNode source = sources.size() == 1 ? sources.iterator().next() : null;
        if (source instanceof FieldInsnNode field) {
            return field.name.replaceFirst("^val\\$", "");
        }
        if (source instanceof VarInsnNode local) {
            return variable(local);
        }
        return source != null && source.getOpcode() == Opcodes.CHECKCAST ? of(source, 0) : null;
    }

    private @Nullable String variable(VarInsnNode load) {
        for (LocalVariableNode variable :
                Objects.requireNonNullElse(code.method.localVariables, List.<LocalVariableNode>of())) {
            if (variable.index == load.var
                    && indexOf(variable.start) <= indexOf(load)
                    && indexOf(load) < indexOf(variable.end)) {
                return variable.name;
            }
        }
        return null;
    }

    private int indexOf(AbstractInsnNode instruction) {
        return code.method.instructions.indexOf(instruction);
    }

    /** A duplicate on the stack has the source of its original. */
    private static final class ThroughCopies extends SourceInterpreter {
        ThroughCopies() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
        }
    }
}
