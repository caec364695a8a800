package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;

/** Writes changed copies of core's classes into a folder. A change names what it is about, never a place or a text. */
final class Edits {
    private Edits() {}

    /** Puts the members of {@code donor} into {@code target}, in the place of their namesakes. */
    static void graft(Path folder, Class<?> target, Class<?> donor) throws IOException {
        ClassNode given = renamed(donor, Type.getInternalName(target));
        change(folder, target, type -> {
            for (MethodNode method : given.methods) {
                if (!method.name.equals("<init>") || (method.access & Opcodes.ACC_PUBLIC) != 0) {
                    type.methods.removeIf(old -> old.name.equals(method.name) && old.desc.equals(method.desc));
                    type.methods.add(method);
                }
            }
            given.fields.forEach(field -> type.fields.removeIf(old -> old.name.equals(field.name)));
            type.fields.addAll(given.fields);
        });
    }

    /** Adds {@code donor} to core as a class of its own. */
    static void addToCore(Path folder, Class<?> donor) throws IOException {
        write(folder, renamed(donor, Codebase.CORE + donor.getSimpleName()));
    }

    static void change(Path folder, Class<?> target, Consumer<ClassNode> change) throws IOException {
        ClassNode type = renamed(target, Type.getInternalName(target));
        change.accept(type);
        write(folder, type);
    }

    /** For each call in the protocol of the method {@code name} of {@code owner}, a folder in which it is changed. */
    static List<Path> atEachCall(Path folder, Class<?> owner, String name, BiConsumer<InsnList, MethodInsnNode> change)
            throws IOException {
        List<Path> folders = new ArrayList<>();
        try (ClassFiles files = new ClassFiles(List.of())) {
            for (MethodBody method : new Codebase(files, List.of()).core()) {
                for (MethodBody.Site site : method.sites()) {
                    if (site.instruction() instanceof MethodInsnNode call
                            && call.owner.equals(Type.getInternalName(owner))
                            && call.name.equals(name)
                            && !method.owner.name.equals(call.owner)) {
                        ClassNode copy = new Codebase(files, List.of()).type(method.owner.name);
                        InsnList code = copy.methods.get(method.owner.methods.indexOf(method.method)).instructions;
                        change.accept(code, (MethodInsnNode) code.get(site.index()));
                        folders.add(folder.resolve(name + "-in-" + method.name() + "-" + site.index()));
                        write(folders.get(folders.size() - 1), copy);
                    }
                }
            }
        }
        assertTrue(folders.size() > 0, "the protocol never calls " + name);
        return folders;
    }

    /** Leaves out a call. One that answers with a boolean answers false. */
    static void drop(InsnList code, MethodInsnNode call) {
        int operands = Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        for (int i = 0; i < operands; i++) {
            code.insertBefore(call, new InsnNode(Opcodes.POP));
        }
        code.set(call, new InsnNode(call.desc.endsWith(")V") ? Opcodes.NOP : Opcodes.ICONST_0));
    }

    /** Makes a call without arguments twice, and drops the first answer. */
    static void repeat(InsnList code, MethodInsnNode call) {
        code.insertBefore(call, new InsnNode(Opcodes.DUP));
        code.insertBefore(call, call.clone(Map.of()));
        code.insertBefore(call, new InsnNode(call.desc.endsWith(")V") ? Opcodes.NOP : Opcodes.POP));
    }

    private static ClassNode renamed(Class<?> type, String name) {
        ClassNode node = new ClassNode();
        try (ClassFiles files = new ClassFiles(List.of())) {
            new ClassReader(files.find(Type.getInternalName(type)))
                    .accept(
                            new ClassRemapper(node, new SimpleRemapper(Opcodes.ASM9, Type.getInternalName(type), name)),
                            0);
        }
        return node;
    }

    private static void write(Path folder, ClassNode type) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        Path file = folder.resolve(type.name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, writer.toByteArray());
    }
}
