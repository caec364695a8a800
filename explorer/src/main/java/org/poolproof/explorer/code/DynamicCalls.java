package org.poolproof.explorer.code;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Writes the methods that the JVM would link to the call sites of concatenations, records and pattern switches. */
public final class DynamicCalls {
    private static final Type BUILDER = Type.getType(StringBuilder.class);
    private static final Type STRING = Type.getType(String.class);
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final char ARGUMENT = 1;
    private static final char CONSTANT = 2;

    private DynamicCalls() {}

    public static GuestMethod link(InvokeDynamicInsnNode site, Classes classes) {
        String bootstrap = site.bsm.getOwner() + "." + site.bsm.getName();
        Consumer<GeneratorAdapter> body = switch (bootstrap) {
            case "java/lang/invoke/StringConcatFactory.makeConcatWithConstants" ->
                code -> concatenate(code, (String) site.bsmArgs[0], site.bsmArgs);
            case "java/lang/invoke/StringConcatFactory.makeConcat" ->
                code -> concatenate(
                        code, String.valueOf(ARGUMENT).repeat(code.getArgumentTypes().length), site.bsmArgs);
            case "java/lang/runtime/ObjectMethods.bootstrap" -> code -> recordMethod(code, site, classes);
            case "java/lang/runtime/SwitchBootstraps.typeSwitch", "java/lang/runtime/SwitchBootstraps.enumSwitch" ->
                code -> firstMatch(code, site);
            default -> throw new Unsupported("a call site linked by " + bootstrap.replace('/', '.'));
        };
        return Glue.generate(classes, site, site.desc, body);
    }

    private static void concatenate(GeneratorAdapter code, String recipe, Object[] constants) {
        newBuilder(code);
        StringBuilder literal = new StringBuilder();
        for (int i = 0, argument = 0, constant = 1; i < recipe.length(); i++) {
            char next = recipe.charAt(i);
            if (next == ARGUMENT) {
                appendText(code, literal.toString());
                literal.setLength(0);
                code.loadArg(argument);
                append(code, code.getArgumentTypes()[argument++]);
            } else {
                literal.append(next == CONSTANT ? constants[constant++] : (Object) next);
            }
        }
        appendText(code, literal.toString());
        code.invokeVirtual(BUILDER, Method.getMethod("String toString()"));
    }

    private static void recordMethod(GeneratorAdapter code, InvokeDynamicInsnNode site, Classes classes) {
        Type record = (Type) site.bsmArgs[0];
        List<Handle> components =
                Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        switch (site.name) {
            case "equals" -> recordEquals(code, record, components);
            case "hashCode" -> {
                code.push(0);
                for (Handle component : components) {
                    code.push(31);
                    code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
                    code.valueOf(load(code, 0, component));
                    code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
                    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
                }
            }
            default -> {
                newBuilder(code);
                appendText(code, classes.of(record).simpleName() + "[");
                for (int i = 0; i < components.size(); i++) {
                    appendText(code, (i == 0 ? "" : ", ") + components.get(i).getName() + "=");
                    append(code, load(code, 0, components.get(i)));
                }
                appendText(code, "]");
                code.invokeVirtual(BUILDER, Method.getMethod("String toString()"));
            }
        }
    }

    private static void recordEquals(GeneratorAdapter code, Type record, List<Handle> components) {
        Label different = code.newLabel();
        code.loadArg(1);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle component : components) {
            code.valueOf(load(code, 0, component));
            code.valueOf(load(code, 1, component));
            code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            code.ifZCmp(GeneratorAdapter.EQ, different);
        }
        code.push(true);
        code.returnValue();
        code.mark(different);
        code.push(false);
    }

    /** The position of the first label, from the second argument on, that the first argument matches; -1 for null. */
    private static void firstMatch(GeneratorAdapter code, InvokeDynamicInsnNode site) {
        Label isNull = code.newLabel();
        code.loadArg(0);
        code.ifNull(isNull);
        for (int i = 0; i < site.bsmArgs.length; i++) {
            Label next = code.newLabel();
            code.loadArg(1);
            code.push(i);
            code.ifICmp(GeneratorAdapter.GT, next);
            code.loadArg(0);
            if (site.bsmArgs[i] instanceof Type type) {
                code.instanceOf(type);
            } else if (site.bsmArgs[i] instanceof String text) {
                if (site.bsm.getName().equals("enumSwitch")) {
                    code.invokeVirtual(Type.getType(Enum.class), Method.getMethod("String name()"));
                }
                code.push(text);
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            } else {
                throw new Unsupported("a switch on patterns and on the constant " + site.bsmArgs[i]);
            }
            code.ifZCmp(GeneratorAdapter.EQ, next);
            code.push(i);
            code.returnValue();
            code.mark(next);
        }
        code.push(site.bsmArgs.length);
        code.returnValue();
        code.mark(isNull);
        code.push(-1);
    }

    private static Type load(GeneratorAdapter code, int argument, Handle component) {
        code.loadArg(argument);
        code.visitFieldInsn(Opcodes.GETFIELD, component.getOwner(), component.getName(), component.getDesc());
        return Type.getType(component.getDesc());
    }

    private static void newBuilder(GeneratorAdapter code) {
        code.newInstance(BUILDER);
        code.dup();
        code.invokeConstructor(BUILDER, Method.getMethod("void <init>()"));
    }

    private static void appendText(GeneratorAdapter code, String text) {
        if (!text.isEmpty()) {
            code.push(text);
            append(code, STRING);
        }
    }

    private static void append(GeneratorAdapter code, Type type) {
        Type taken = switch (type.getSort()) {
            case Type.BYTE, Type.SHORT -> Type.INT_TYPE;
            case Type.ARRAY, Type.OBJECT -> type.equals(STRING) ? STRING : Glue.OBJECT;
            default -> type;
        };
        code.invokeVirtual(BUILDER, new Method("append", BUILDER, new Type[] {taken}));
    }
}
