package org.poolproof.explorer.code;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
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

    private static final String GUEST = "Lorg/poolproof/explorer/guest/";

    private final GuestClass owner;
    private final MethodNode node;
    private final String signature;
    private final Kind kind;
    private @Nullable Code code;

    GuestMethod(GuestClass owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
        signature = node.name.concat(node.desc);
        kind = annotation("Atomic") != null
                ? Kind.ATOMIC
                : annotation("Blocking") != null
                        ? Kind.BLOCKING
                        : annotation("Ghost") != null ? Kind.GHOST : Kind.PLAIN;
    }

    private @Nullable AnnotationNode annotation(String simpleName) {
        if (node.invisibleAnnotations != null) {
            for (AnnotationNode annotation : node.invisibleAnnotations) {
                if (annotation.desc.equals(GUEST + simpleName + ";")) {
                    return annotation;
                }
            }
        }
        return null;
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
        return signature;
    }

    /** The method's header, without code. */
    public MethodNode declaration() {
        return node;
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

    /** Whether this patch is only an optimisation. */
    public boolean isOptional() {
        return annotation("Model") != null;
    }

    /** The member that a method marked {@code Real} stands for; otherwise null. */
    public @Nullable String realMember() {
        AnnotationNode real = annotation("Real");
        return real == null ? null : (String) real.values.get(1);
    }

    /** Whether this is a patch for {@code real}. It takes an {@code Object} for any type that it cannot name. */
    boolean replaces(GuestMethod real) {
        AnnotationNode renamed = annotation("Replaces");
        String name = renamed == null ? node.name : (String) renamed.values.get(1);
        if (!name.equals(real.name()) || !isStatic() || !has(Opcodes.ACC_PUBLIC)) {
            return false;
        }
        Type[] own = Type.getArgumentTypes(node.desc);
        Type[] theirs = Type.getArgumentTypes(real.descriptor());
        int receivers = real.isStatic() ? 0 : 1;
        boolean fits = own.length == receivers + theirs.length;
        for (int i = 0; fits && i < theirs.length; i++) {
            Type mine = own[receivers + i];
            fits = mine.equals(theirs[i])
                    || (mine.equals(Type.getType(Object.class)) && theirs[i].getSort() >= Type.ARRAY);
        }
        return fits;
    }

    public boolean hasCode() {
        return !has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE);
    }

    public Code code() {
        if (code == null) {
            code = new Code(owner.file == null ? node : parse(owner.file));
        }
        return code;
    }

    private MethodNode parse(ClassReader file) {
        MethodNode body = new MethodNode(node.access, node.name, node.desc, null, null);
        file.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String generic, String[] exceptions) {
                        return name.equals(node.name) && descriptor.equals(node.desc) ? body : null;
                    }
                },
                ClassReader.SKIP_FRAMES);
        return body;
    }

    public boolean isOverridable() {
        return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL) && node.name.charAt(0) != '<';
    }

    boolean canOverride(GuestMethod declared) {
        return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                && (declared.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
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
