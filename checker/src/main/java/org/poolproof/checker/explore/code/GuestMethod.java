package org.poolproof.checker.explore.code;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodNode;

/** A method of an interpreted class. */
public final class GuestMethod {
    /** How a call relates to steps; the annotations of the same names say more. */
    public enum Kind {
        PLAIN,
        ATOMIC,
        BLOCKING,
        GHOST
    }

    private final GuestClass owner;
    private final MethodNode node;
    private final Kind kind;
    private @Nullable Code code;

    GuestMethod(GuestClass owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
        this.kind = kindOf(node.invisibleAnnotations == null ? List.of() : node.invisibleAnnotations);
    }

    private static Kind kindOf(List<AnnotationNode> annotations) {
        for (AnnotationNode annotation : annotations) {
            Kind kind = switch (annotation.desc) {
                case "Lorg/poolproof/checker/explore/guest/Atomic;" -> Kind.ATOMIC;
                case "Lorg/poolproof/checker/explore/guest/Blocking;" -> Kind.BLOCKING;
                case "Lorg/poolproof/checker/explore/guest/Ghost;" -> Kind.GHOST;
                default -> Kind.PLAIN;
            };
            if (kind != Kind.PLAIN) {
                return kind;
            }
        }
        return Kind.PLAIN;
    }

    public GuestClass owner() {
        return owner;
    }

    public String name() {
        return node.name;
    }

    public String descriptor() {
        return node.desc;
    }

    public String signature() {
        return node.name + node.desc;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isStatic() {
        return has(Opcodes.ACC_STATIC);
    }

    public boolean isSynchronized() {
        return has(Opcodes.ACC_SYNCHRONIZED);
    }

    /** Whether the compiler made it up, with no line of its own in the source. */
    public boolean isGenerated() {
        return has(Opcodes.ACC_SYNTHETIC) && !node.name.startsWith("lambda$");
    }

    public boolean hasCode() {
        return node.instructions.size() > 0;
    }

    public Code code() {
        if (code == null) {
            code = new Code(node);
        }
        return code;
    }

    public boolean isOverridable() {
        return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL);
    }

    boolean canOverride(GuestMethod declared) {
        return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                && (declared.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                        || (owner.origin() == GuestClass.Origin.MODEL
                                && declared.owner.origin() == GuestClass.Origin.MODEL)
                        || owner.packageName().equals(declared.owner.packageName()));
    }

    private boolean has(int flags) {
        return (node.access & flags) != 0;
    }

    @Override
    public String toString() {
        return owner + "." + node.name;
    }
}
