package org.poolproof.checker.replay;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.explorer.guest.Ghost;

/** Gives bodies to the explorer's primitives, which are native, before a real JVM loads them. */
final class Linker {
    private Linker() {}

    /** Each calls the method of its name in {@code target}. One that has none there and returns nothing does nothing. */
    static void bindPrimitivesTo(Class<?> target) throws IOException, IllegalAccessException {
        MethodHandles.Lookup guests = MethodHandles.privateLookupIn(Ghost.class, MethodHandles.lookup());
        for (String name : List.of("Vm", "Inspect")) {
            ClassNode primitives = new ClassNode();
            new ClassReader(Ghost.class.getPackageName() + "." + name).accept(primitives, 0);
            primitives.methods.stream()
                    .filter(method -> (method.access & Opcodes.ACC_NATIVE) != 0)
                    .forEach(method -> bind(method, target));
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            primitives.accept(writer);
            guests.defineClass(writer.toByteArray());
        }
    }

    private static void bind(MethodNode method, Class<?> target) {
        method.access &= ~Opcodes.ACC_NATIVE;
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        if (Type.getReturnType(method.desc).getSort() != Type.VOID
                || Stream.of(target.getDeclaredMethods())
                        .anyMatch(each -> each.getName().equals(method.name))) {
            code.loadArgs();
            code.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(target), method.name, method.desc, false);
        }
        code.returnValue();
    }
}
