package org.poolproof.checker.mutants;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.poolproof.checker.mutants.Access.VAR_HANDLE;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites an {@link Access} as a call of a new method of its class, which makes the same access in a weaker mode. */
final class WeakerAccess {
    private static final Type HANDLE = Type.getObjectType(VAR_HANDLE);

    private WeakerAccess() {}

    /** {@code method} says which method of {@code owner} is meant, and may be a copy of it. */
    static void replace(ClassNode owner, MethodNode method, List<Access> accesses, String mode) {
        MethodNode edited = owner.methods.stream()
                .filter(each -> each.name.equals(method.name) && each.desc.equals(method.desc))
                .findFirst()
                .orElseThrow();
        for (Access access : accesses) {
            AbstractInsnNode old = edited.instructions.get(access.index());
            MethodNode weaker = old instanceof FieldInsnNode field
                    ? ofField(owner, field, mode, access.line())
                    : ofCall(owner, (MethodInsnNode) old, mode, access.line());
            edited.instructions.set(old, new MethodInsnNode(INVOKESTATIC, owner.name, weaker.name, weaker.desc));
        }
    }

    private static MethodNode ofField(ClassNode owner, FieldInsnNode field, String mode, int line) {
        Type holder = Type.getObjectType(field.owner);
        Type value = Type.getType(field.desc);
        String descriptor = field.getOpcode() == GETFIELD
                ? Type.getMethodDescriptor(value, holder)
                : Type.getMethodDescriptor(Type.VOID_TYPE, holder, value);
        String handle = addHandle(owner, field);
        MethodNode method = addMethod(owner, descriptor);
        GeneratorAdapter code = begin(method, line);
        code.getStatic(Type.getObjectType(owner.name), handle, HANDLE);
        code.loadArgs();
        code.invokeVirtual(HANDLE, new Method(inVarHandle(mode), descriptor));
        code.returnValue();
        return method;
    }

    private static MethodNode ofCall(ClassNode owner, MethodInsnNode call, String mode, int line) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        List<Type> operands = new ArrayList<>(List.of(Type.getObjectType(call.owner)));
        operands.addAll(Arrays.asList(arguments));
        MethodNode method = addMethod(
                owner, Type.getMethodDescriptor(Type.getReturnType(call.desc), operands.toArray(Type[]::new)));
        GeneratorAdapter code = begin(method, line);
        code.loadArgs();
        if (!mode.startsWith("compareAndExchange")) {
            String name = call.owner.equals(VAR_HANDLE) ? inVarHandle(mode) : mode;
            code.visitMethodInsn(INVOKEVIRTUAL, call.owner, name, call.desc, false);
            code.returnValue();
            return method;
        }
        // A weak compare-and-set has these modes too, but may fail for no reason, which would be a second change.
        Type expected = arguments[arguments.length - 2];
        Type found = expected.getSort() >= Type.ARRAY ? Type.getType(Object.class) : expected;
        code.visitMethodInsn(INVOKEVIRTUAL, call.owner, mode, Type.getMethodDescriptor(found, arguments), false);
        code.loadArg(operands.size() - 2);
        Label lost = code.newLabel();
        code.ifCmp(found, GeneratorAdapter.NE, lost);
        code.push(true);
        code.returnValue();
        code.mark(lost);
        method.visitFrame(F_SAME, 0, null, 0, null);
        code.push(false);
        code.returnValue();
        return method;
    }

    private static String inVarHandle(String mode) {
        return mode.replace("Plain", "");
    }

    private static MethodNode addMethod(ClassNode owner, String descriptor) {
        MethodNode method =
                new MethodNode(ACC_PRIVATE | ACC_STATIC, "weakened" + owner.methods.size(), descriptor, null, null);
        owner.methods.add(method);
        return method;
    }

    /** A trace then points at the line of the real source. */
    private static GeneratorAdapter begin(MethodNode method, int line) {
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        code.visitLineNumber(line, code.mark());
        return code;
    }

    /** Adds a constant with the field's {@code VarHandle}, which the class's initialiser sets before all else. */
    private static String addHandle(ClassNode owner, FieldInsnNode field) {
        String name = "WEAKENED" + owner.fields.size();
        owner.fields.add(new FieldNode(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, name, HANDLE.getDescriptor(), null, null));
        MethodNode lookUp = new MethodNode(ACC_STATIC, "<clinit>", "()V", null, null);
        GeneratorAdapter code = new GeneratorAdapter(lookUp, lookUp.access, lookUp.name, lookUp.desc);
        Type lookup = Type.getType(MethodHandles.Lookup.class);
        code.invokeStatic(Type.getType(MethodHandles.class), new Method("lookup", lookup, new Type[0]));
        code.push(Type.getObjectType(field.owner));
        code.push(field.name);
        code.push(Type.getType(field.desc));
        code.invokeVirtual(lookup, Method.getMethod("java.lang.invoke.VarHandle findVarHandle(Class, String, Class)"));
        code.putStatic(Type.getObjectType(owner.name), name, HANDLE);
        owner.methods.stream()
                .filter(method -> method.name.equals(lookUp.name))
                .findFirst()
                .ifPresentOrElse(initialiser -> initialiser.instructions.insert(lookUp.instructions), () -> {
                    lookUp.visitInsn(RETURN);
                    owner.methods.add(lookUp);
                });
        return name;
    }
}
