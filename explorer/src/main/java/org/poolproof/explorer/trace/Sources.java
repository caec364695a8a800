package org.poolproof.explorer.trace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.OperandNames;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;

/** What the source code of a frame calls things. */
final class Sources {
    private final Map<GuestMethod, OperandNames> operands = new HashMap<>();

    /** The field or variable that the operand {@code below} the top of the stack came from; null if it has no name. */
    @Nullable
    String operand(Frame frame, int below) {
        String name =
                operands.computeIfAbsent(frame.method(), OperandNames::new).of(frame.pc(), below);
        return "this".equals(name) ? null : name;
    }

    /** The same for the receiver of the call at which {@code frame} stands. */
    @Nullable
    String receiver(Frame frame) {
        return frame.instruction() instanceof MethodInsnNode call && call.getOpcode() != Opcodes.INVOKESTATIC
                ? operand(frame, Type.getArgumentCount(call.desc))
                : null;
    }

    /** Such as {@code Buffer.borrow}, or {@code lambda in Buffer.borrow}. */
    static String method(GuestMethod method) {
        String owner = method.owner().simpleName();
        return switch (method.name()) {
            case "<init>" -> "new " + owner;
            case "<clinit>" -> "initialiser of " + owner;
            default ->
                method.name().startsWith("lambda$")
                        ? "lambda in " + owner + "." + method.name().split("\\$", -1)[1]
                        : owner + "." + method.name();
        };
    }

    /** The thread's outermost method of the JDK's, but for those that only run it; null if there is none. */
    static @Nullable String outermostOfTheJdk(Execution run) {
        return run.thread().frames().stream()
                .map(Frame::method)
                .filter(method -> method.owner().origin() == GuestClass.Origin.JDK
                        && !method.name().startsWith("run"))
                .findFirst()
                .map(Sources::method)
                .orElse(null);
    }

    /** Whether the class of {@code method} takes words apart. */
    static boolean packs(GuestMethod method) {
        for (GuestMethod sibling : method.owner().methods()) {
            for (int pc = 0; sibling.hasCode() && pc < sibling.code().size(); pc++) {
                int opcode = sibling.code().at(pc).getOpcode();
                if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LOR) {
                    return true;
                }
            }
        }
        return false;
    }
}
