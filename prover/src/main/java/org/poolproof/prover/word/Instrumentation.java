package org.poolproof.prover.word;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody.Site;

/** Readies classes for one real call: a hook before the given accesses, and bodies for an abstract owner's methods. */
final class Instrumentation {
    private static final String HOOK = Type.getInternalName(AccessHook.class);

    private Instrumentation() {}

    static ClassLoader loader(Codebase program, Set<Site> accesses, String owner) {
        return program.loader(Stream.concat(Stream.of(owner), accesses.stream().map(site -> site.code().owner.name))
                .distinct()
                .collect(Collectors.toMap(
                        name -> name, name -> changed(Objects.requireNonNull(program.bytes(name)), accesses, owner))));
    }

    private static byte[] changed(byte[] bytes, Set<Site> accesses, String owner) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            AbstractInsnNode[] instructions = method.instructions.toArray();
            for (Site site : accesses) {
                if (site.code().isNamed(type.name, method.name, method.desc)) {
                    MethodInsnNode hook = new MethodInsnNode(Opcodes.INVOKESTATIC, HOOK, "beforeAccess", "()V");
                    method.instructions.insertBefore(instructions[site.index()], hook);
                }
            }
            if (type.name.equals(owner) && (method.access & Opcodes.ACC_ABSTRACT) != 0) {
                method.access &= ~Opcodes.ACC_ABSTRACT;
                Type answer = Type.getReturnType(method.desc);
                method.visitInsn(
                        switch (answer.getSort()) {
                            case Type.LONG -> Opcodes.LCONST_0;
                            case Type.FLOAT -> Opcodes.FCONST_0;
                            case Type.DOUBLE -> Opcodes.DCONST_0;
                            case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
                            default -> Opcodes.ICONST_0;
                        });
                method.visitInsn(answer.getOpcode(Opcodes.IRETURN));
            }
        }
        if (type.name.equals(owner) && (type.access & Opcodes.ACC_INTERFACE) == 0) {
            type.access &= ~Opcodes.ACC_ABSTRACT;
            type.innerClasses.stream()
                    .filter(inner -> inner.name.equals(owner))
                    .forEach(inner -> inner.access &= ~Opcodes.ACC_ABSTRACT);
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }
}
