package org.poolproof.explorer.code;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the class that the JVM would spin for a lambda or a method reference. */
final class Lambdas {
    private Lambdas() {}

    static ClassNode classFor(String name, InvokeDynamicInsnNode site) {
        Type[] captured = Type.getArgumentTypes(site.desc);
        Type erased = (Type) site.bsmArgs[0];
        Handle body = (Handle) site.bsmArgs[1];
        Type[] given = ((Type) site.bsmArgs[2]).getArgumentTypes();

        ClassNode node = new ClassNode();
        String[] implemented = interfacesOf(site).toArray(new String[0]);
        node.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, "java/lang/Object", implemented);
        GeneratorAdapter code = new GeneratorAdapter(
                Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, node);

        Type owner = Type.getObjectType(body.getOwner());
        Type result = Type.getReturnType(body.getDesc());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
        } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
            wanted.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            node.visitField(Opcodes.ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.getField(Type.getObjectType(name), "captured" + i, captured[i]);
        }
        for (int i = 0; i < given.length; i++) {
            code.loadArg(i);
            if (!given[i].equals(erased.getArgumentTypes()[i])) {
                code.checkCast(given[i]);
            }
            convert(code, given[i], wanted.get(captured.length + i));
        }
        code.visitMethodInsn(opcodeOf(body), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
        code.visitMaxs(wanted.size() + 3, 2 * given.length + 1);
        addBridges(node, site);
        return node;
    }

    /** After the three usual arguments, {@code altMetafactory} takes flags, and then a count and so many markers. */
    private static List<String> interfacesOf(InvokeDynamicInsnNode site) {
        List<String> names =
                new ArrayList<>(List.of(Type.getReturnType(site.desc).getInternalName()));
        int flags = site.bsmArgs.length > 3 ? (Integer) site.bsmArgs[3] : 0;
        if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            names.add("java/io/Serializable");
        }
        for (int i = 0; (flags & LambdaMetafactory.FLAG_MARKERS) != 0 && i < (Integer) site.bsmArgs[4]; i++) {
            names.add(((Type) site.bsmArgs[5 + i]).getInternalName());
        }
        return names;
    }

    /** After the markers come a count and so many further descriptors of the method. */
    private static void addBridges(ClassNode node, InvokeDynamicInsnNode site) {
        MethodNode method = node.methods.get(0);
        for (int i = 4; i < site.bsmArgs.length; i++) {
            if (site.bsmArgs[i] instanceof Type other && other.getSort() == Type.METHOD) {
                GeneratorAdapter bridge = new GeneratorAdapter(
                        Opcodes.ACC_PUBLIC, new Method(method.name, other.getDescriptor()), null, null, node);
                bridge.loadThis();
                bridge.loadArgs();
                bridge.visitMethodInsn(Opcodes.INVOKESPECIAL, node.name, method.name, method.desc, false);
                bridge.returnValue();
                bridge.visitMaxs(method.maxLocals, method.maxLocals);
            }
        }
    }

    private static int opcodeOf(Handle body) {
        return switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        boolean fromPrimitive = from.getSort() < Type.ARRAY;
        boolean toPrimitive = to.getSort() < Type.ARRAY;
        if (fromPrimitive && toPrimitive) {
            code.cast(from, to);
        } else if (fromPrimitive) {
            code.valueOf(from);
        } else if (toPrimitive) {
            code.unbox(to);
        }
    }
}
