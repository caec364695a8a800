package org.poolproof.checker.mutants;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import org.poolproof.checks.run.ClassFiles;

/**
 * One instruction that orders memory: a use of a volatile field, of an atomic or of a {@code VarHandle}.
 *
 * @param index its place in the method's code
 * @param variable the field that it uses, or that holds the atomic or the handle
 * @param mode its name in {@code VarHandle}
 */
record Access(int index, int line, String variable, String mode) {
    static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
    private static final String ATOMIC = "java/util/concurrent/atomic/Atomic";

    private static final Map<String, String> MODE_OF_AN_ATOMIC =
            Map.of("get", "getVolatile", "set", "setVolatile", "lazySet", "setRelease");

    /** In the order of the code. */
    static List<Access> in(ClassNode owner, MethodNode method, ClassFiles files) {
        List<Access> found = new ArrayList<>();
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            int index = method.instructions.indexOf(instruction);
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction instanceof FieldInsnNode field && isVolatile(field, files)) {
                found.add(new Access(
                        index, line, field.name, field.getOpcode() == GETFIELD ? "getVolatile" : "setVolatile"));
            } else if (instruction instanceof MethodInsnNode call && call.owner.equals(VAR_HANDLE)) {
                found.add(new Access(index, line, receiverOf(call, owner, method), call.name));
            } else if (instruction instanceof MethodInsnNode call && call.owner.startsWith(ATOMIC)) {
                String mode = MODE_OF_AN_ATOMIC.getOrDefault(call.name, call.name);
                // An atomic has no weaker form of its other updates.
                if (!mode.matches(".*And(?!Set$).*|getAndSet")) {
                    found.add(new Access(index, line, receiverOf(call, owner, method), mode));
                }
            }
        }
        return found;
    }

    private static boolean isVolatile(FieldInsnNode use, ClassFiles files) {
        if (use.getOpcode() != GETFIELD && use.getOpcode() != PUTFIELD) {
            return false;
        }
        for (String name = use.owner; Targets.isShipped(name); ) {
            ClassNode type = Workbench.read(name, files);
            for (var field : type.fields) {
                if (field.name.equals(use.name)) {
                    return (field.access & ACC_VOLATILE) != 0;
                }
            }
            name = type.superName;
        }
        return false;
    }

    private static String receiverOf(MethodInsnNode call, ClassNode owner, MethodNode method) {
        try {
            Frame<SourceValue> frame = new Analyzer<>(new SourceInterpreter())
                    .analyze(owner.name, method)[method.instructions.indexOf(call)];
            int receiver = frame.getStackSize() - 1 - Type.getArgumentCount(call.desc);
            return receiver >= 0 && frame.getStack(receiver).insns.iterator().next() instanceof FieldInsnNode field
                    ? field.name
                    : "local";
        } catch (AnalyzerException e) {
            throw new IllegalStateException("cannot analyse " + owner.name + "." + method.name, e);
        }
    }
}
