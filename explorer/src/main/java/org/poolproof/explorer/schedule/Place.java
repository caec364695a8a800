package org.poolproof.explorer.schedule;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestMethod;

/**
 * An instruction of real code, and as many of the methods that led there as tell it apart.
 *
 * @param callers innermost first
 */
record Place(GuestMethod method, int pc, List<GuestMethod> callers) {

    /**
     * Such as {@code a.Queue.put lock#2+1 in a.Pool.execute}: one instruction after the second that names a member called
     * {@code lock}. With no member it counts from the method's start. That survives most edits, as an offset would not.
     */
    String text() {
        boolean overloaded = method.owner().methods().stream()
                        .filter(each -> each.name().equals(method.name()))
                        .count()
                > 1;
        return nameOf(method)
                + (overloaded ? method.descriptor() : "")
                + point()
                + callers.stream().map(caller -> " in " + nameOf(caller)).collect(Collectors.joining());
    }

    private String point() {
        if (pc == 0) {
            return "";
        }
        for (int anchor = pc; anchor >= 0; anchor--) {
            String member = memberAt(anchor);
            if (member != null) {
                long nth = IntStream.rangeClosed(0, anchor)
                        .filter(each -> member.equals(memberAt(each)))
                        .count();
                return " " + member + "#" + nth + (anchor == pc ? "" : "+" + (pc - anchor));
            }
        }
        return " +" + pc;
    }

    private @Nullable String memberAt(int index) {
        AbstractInsnNode instruction = method.code().at(index);
        return instruction instanceof MethodInsnNode call
                ? call.name
                : instruction instanceof FieldInsnNode field ? field.name : null;
    }

    private static String nameOf(GuestMethod method) {
        return method.owner().name().replace('/', '.') + "." + method.name();
    }
}
