package org.poolproof.explorer.code;

import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.MethodNode;

/** Writes the small static methods that stand between a reflective or private access and its target. */
public final class Glue implements Opcodes {
    static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getType(Object[].class);
    private static final Type HANDLES = Type.getObjectType("org/poolproof/explorer/jdk/MethodHandlePatch");

    private Glue() {}

    /** The method for {@code key}, whose code {@code body} writes, but for the final return. */
    static GuestMethod generate(Classes classes, Object key, String descriptor, Consumer<GeneratorAdapter> body) {
        return classes.generate(key, () -> method(descriptor, body));
    }

    private static MethodNode method(String descriptor, Consumer<GeneratorAdapter> body) {
        MethodNode node = new MethodNode(ACC_STATIC | ACC_SYNTHETIC, "glue", descriptor, null, null);
        GeneratorAdapter code = new GeneratorAdapter(node, node.access, node.name, descriptor);
        body.accept(code);
        code.returnValue();
        int words = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        node.maxLocals = words;
        node.maxStack = words + node.instructions.size();
        return node;
    }

    /** The body of a method marked {@code Real}: a call of {@code Owner.name(descriptor)}, or an access to {@code Owner.name}. */
    public static GuestMethod toRealMember(GuestMethod alias, String member, Classes classes) {
        int dot = member.indexOf('.');
        GuestClass owner = classes.named(member.substring(0, dot));
        String name = member.substring(dot + 1);
        return generate(classes, alias, alias.descriptor(), code -> {
            code.loadArgs();
            if (name.contains("(")) {
                call(code, owner.method(name));
            } else {
                access(code, owner.field(name), alias.descriptor().endsWith("V"));
            }
        });
    }

    /** Takes a receiver and an array of boxed arguments, and returns the boxed result. A constructor makes its object. */
    public static GuestMethod toMethod(GuestMethod target, Classes classes) {
        return generate(classes, List.of(target), Type.getMethodDescriptor(OBJECT, OBJECT, OBJECTS), code -> {
            boolean constructs = target.name().equals("<init>");
            if (constructs) {
                code.newInstance(Type.getObjectType(target.owner().name()));
                code.dup();
            } else if (!target.isStatic()) {
                code.loadArg(0);
            }
            Type[] parameters = Type.getArgumentTypes(target.descriptor());
            for (int i = 0; i < parameters.length; i++) {
                code.loadArg(1);
                code.push(i);
                code.arrayLoad(OBJECT);
                code.unbox(parameters[i]);
            }
            call(code, target);
            if (!constructs) {
                code.valueOf(Type.getReturnType(target.descriptor()));
            }
        });
    }

    /** Takes a receiver and a boxed value, and returns the boxed value that it read, or null. */
    public static GuestMethod toField(GuestField field, boolean writes, Classes classes) {
        Type type = Type.getType(field.descriptor());
        return generate(classes, List.of(field, writes), Type.getMethodDescriptor(OBJECT, OBJECT, OBJECT), code -> {
            if (!field.isStatic()) {
                code.loadArg(0);
            }
            if (writes) {
                code.loadArg(1);
                code.unbox(type);
            }
            access(code, field, writes);
            code.valueOf(writes ? Type.VOID_TYPE : type);
        });
    }

    /** A call of a method handle's {@code invoke} or {@code invokeExact}, with the descriptor that its caller gave. */
    public static GuestMethod toHandle(String descriptor, boolean exact, Classes classes) {
        Type result = Type.getReturnType(descriptor);
        return generate(classes, List.of(descriptor, exact), "(" + OBJECT + descriptor.substring(1), code -> {
            Type[] parameters = Type.getArgumentTypes(descriptor);
            code.loadArg(0);
            code.push(parameters.length);
            code.newArray(OBJECT);
            for (int i = 0; i < parameters.length; i++) {
                code.dup();
                code.push(i);
                code.loadArg(1 + i);
                code.valueOf(parameters[i]);
                code.arrayStore(OBJECT);
            }
            code.push(descriptor);
            code.push(exact);
            code.invokeStatic(
                    HANDLES,
                    new Method("call", "(Ljava/lang/invoke/MethodHandle;" + OBJECTS + "Ljava/lang/String;Z)" + OBJECT));
            if (result.getSort() != Type.VOID) {
                code.unbox(result);
            }
        });
    }

    private static void call(GeneratorAdapter code, GuestMethod target) {
        int opcode = target.isStatic() ? INVOKESTATIC : target.name().equals("<init>") ? INVOKESPECIAL : INVOKEVIRTUAL;
        code.visitMethodInsn(opcode, target.owner().name(), target.name(), target.descriptor(), false);
    }

    private static void access(GeneratorAdapter code, GuestField field, boolean writes) {
        int opcode = field.isStatic() ? (writes ? PUTSTATIC : GETSTATIC) : writes ? PUTFIELD : GETFIELD;
        code.visitFieldInsn(opcode, field.owner().name(), field.name(), field.descriptor());
    }
}
