package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.MissingClass;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Constants;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;
import org.poolproof.explorer.vm.Notes;

/** The natives of {@code Class} and of reflection, answered from class files. */
final class ClassNatives implements Opcodes {
    private static final int MODIFIERS = 0xFFFF & ~ACC_SUPER;

    private ClassNatives() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (method.owner().name().equals("java/lang/Class")) {
            return ofClass(method);
        }
        return switch (name) {
            case "jdk/internal/reflect/Reflection.getCallerClass" ->
                call -> mirror(call, Objects.requireNonNullElse(Natives.caller(call.run(), 1), method.owner()));
            case "jdk/internal/reflect/Reflection.getClassAccessFlags" ->
                call -> call.type(0).declaration().access & MODIFIERS;
            case "jdk/internal/reflect/Reflection.areNestMates" ->
                call -> Values.of(nestOf(call.type(0)).equals(nestOf(call.type(1))));
            case "java/lang/reflect/AccessibleObject.checkCanSetAccessible" ->
                method.descriptor().endsWith("Z)Z") ? ClassNatives::canOpen : null;
            case "java/lang/Module.implIsExportedOrOpen" ->
                call -> Values.of(!isJdkModule(call)
                        || (call.intArgument(3) == 0 ? isExported(call.text(1)) : isOpen(call.text(1))));
            case "java/lang/Module.canRead", "java/lang/Module.canUse" -> call -> 1;
            case "java/lang/Module.<clinit>",
                    "java/lang/Module.addUses",
                    "java/lang/invoke/MethodType.<clinit>",
                    "java/lang/invoke/MethodType.parameterSlotCount" -> Natives.NOTHING;
            case "java/lang/invoke/MethodType.makeImpl" -> ClassNatives::methodType;
            case "java/lang/invoke/MethodType.methodType" ->
                method.descriptor().startsWith("(Ljava/lang/Class;)") ? ClassNatives::methodType : null;
            default -> null;
        };
    }

    private static @Nullable Native ofClass(GuestMethod method) {
        return switch (method.name()) {
            case "getPrimitiveClass" -> call -> call.run().constants().mirror(call.text(0));
            case "forName0" -> ClassNatives::forName;
            case "getName" ->
                call -> call.run().constants().string(call.className(0).replace('/', '.'));
            case "getPackageName" -> call -> call.run().constants().string(packageOf(call.type(0)));
            // Assertions are on, except in the JDK.
            case "desiredAssertionStatus" -> call -> Values.of(!Natives.isOfTheJdk(call.type(0)));
            case "isInstance" ->
                call -> Values.of(Values.known(call.argument(1)) instanceof HeapObject object
                        && call.run().heap().typeOf(object).isSubtypeOf(call.type(0)));
            case "isAssignableFrom" -> call -> Values.of(call.type(1).isSubtypeOf(call.type(0)));
            case "isInterface" -> call -> Values.of(call.type(0).isInterface());
            case "isArray" -> call -> Values.of(call.className(0).charAt(0) == '[');
            case "isPrimitive" ->
                call -> Values.of(Classes.typeOf(call.className(0)).getSort() < Type.ARRAY);
            case "isHidden" -> call -> Values.of(!call.type(0).source().equals(call.type(0)));
            case "isRecord0" -> call -> Values.of((call.type(0).declaration().access & ACC_RECORD) != 0);
            case "getSuperclass" ->
                call -> mirror(
                        call, call.type(0).isInterface() ? null : call.type(0).parent());
            case "getInterfaces0" -> call -> mirrors(call.run(), call.type(0).declaration().interfaces.stream());
            case "getModifiers" ->
                call -> nesting(call.type(0))
                                .map(inner -> inner.access)
                                .orElse(call.type(0).declaration().access)
                        & MODIFIERS;
            case "getDeclaringClass0" ->
                call -> ofNesting(call, inner -> inner.outerName, call.run().constants()::mirror);
            case "getSimpleBinaryName0" ->
                call -> ofNesting(call, inner -> inner.innerName, call.run().constants()::string);
            case "getEnclosingMethod0" -> ClassNatives::enclosingMethod;
            case "getNestHost0" -> call -> call.run().constants().mirror(nestOf(call.type(0)));
            // A new cache each time, so that reflection writes nothing that threads share.
            case "reflectionData" ->
                call -> call.run().heap().allocate(call.run().classes().named("java/lang/Class$ReflectionData"));
            case "getDeclaredFields0" -> Members::fields;
            case "getDeclaredMethods0" -> call -> Members.methods(call, false);
            case "getDeclaredConstructors0" -> call -> Members.methods(call, true);
            default -> null;
        };
    }

    private static Object forName(Call call) {
        Execution run = call.run();
        GuestClass type;
        if (call.text(0).matches(".*/.*|boolean|byte|char|short|int|long|float|double|void")) {
            throw run.raise("java/lang/ClassNotFoundException", call.text(0));
        }
        try {
            type = run.classes().named(call.text(0).replace('.', '/'));
        } catch (MissingClass missing) {
            run.note(Notes.MISSING_CLASSES, call.text(0));
            throw run.raise("java/lang/ClassNotFoundException", call.text(0));
        }
        if (call.intArgument(1) != 0) {
            run.initialise(type);
        }
        return mirror(call, type);
    }

    private static Object enclosingMethod(Call call) {
        ClassNode node = call.type(0).declaration();
        if (node.outerClass == null) {
            return Values.NULL;
        }
        Constants constants = call.run().constants();
        List<Object> parts = List.of(
                constants.mirror(node.outerClass),
                node.outerMethod == null ? Values.NULL : constants.string(node.outerMethod),
                node.outerMethod == null ? Values.NULL : constants.string(node.outerMethodDesc));
        return call.run().heap().arrayOf("[Ljava/lang/Object;", parts);
    }

    /** One object for each type, as the JDK's own table would give. */
    private static Object methodType(Call call) {
        Execution run = call.run();
        List<String> names = new ArrayList<>(List.of(call.className(0)));
        if (call.arguments().size() > 1 && call.argument(1) instanceof HeapObject parameters) {
            run.memory().readAll(parameters).forEach(each -> names.add(run.className(each)));
        }
        GuestClass type = call.method().owner();
        return run.constants()
                .of(
                        type,
                        names,
                        Map.of(
                                "rtype",
                                call.argument(0),
                                "ptypes",
                                run.constants().mirrors(names.subList(1, names.size()))));
    }

    private static Object canOpen(Call call) {
        Execution run = call.run();
        GuestClass owner = call.type(2);
        int modifiers = Values.asInt(run.call(call.receiverType().method("getModifiers()I"), call.object(0)));
        boolean open = !Natives.isOfTheJdk(owner)
                || isOpen(packageOf(owner))
                || mayAccess(call.type(1), owner, modifiers)
                || Natives.isOfTheJdk(call.type(1));
        if (!open && call.intArgument(3) != 0) {
            throw run.raise(
                    "java/lang/reflect/InaccessibleObjectException",
                    "module java.base does not open " + packageOf(owner));
        }
        return Values.of(open);
    }

    static boolean mayAccess(@Nullable GuestClass caller, GuestClass owner, int modifiers) {
        if (caller == null
                || caller.origin() != GuestClass.Origin.USER
                || nestOf(caller).equals(nestOf(owner))) {
            return true;
        }
        if (caller.packageName().equals(owner.packageName())) {
            return (modifiers & ACC_PRIVATE) == 0;
        }
        boolean visible = (owner.declaration().access & ACC_PUBLIC) != 0
                && (!Natives.isOfTheJdk(owner) || isExported(packageOf(owner)));
        return visible
                && ((modifiers & ACC_PUBLIC) != 0 || ((modifiers & ACC_PROTECTED) != 0 && caller.isSubtypeOf(owner)));
    }

    private static boolean isJdkModule(Call call) {
        return isNamed(call.run(), call.object(0)) && !isNamed(call.run(), call.object(2));
    }

    private static boolean isNamed(Execution run, HeapObject module) {
        return !run.readField(module, "java/lang/Module", "name").equals(Values.NULL);
    }

    private static boolean isExported(String name) {
        return ModuleLayer.boot().modules().stream().anyMatch(module -> module.isExported(name));
    }

    private static boolean isOpen(String name) {
        return ModuleLayer.boot().modules().stream().anyMatch(module -> module.isOpen(name));
    }

    private static String packageOf(GuestClass type) {
        GuestClass component = type.component();
        return component != null
                ? packageOf(component)
                : type.isArray() || type.isPrimitive()
                        ? "java.lang"
                        : type.packageName().replace('/', '.');
    }

    private static String nestOf(GuestClass type) {
        return Objects.requireNonNullElse(
                type.source().declaration().nestHostClass, type.source().name());
    }

    private static Optional<InnerClassNode> nesting(GuestClass type) {
        return type.declaration().innerClasses.stream()
                .filter(inner -> inner.name.equals(type.name()))
                .findFirst();
    }

    /** A name in the class's own entry among the nested classes, as a constant; the null reference if there is none. */
    private static Object ofNesting(
            Call call, Function<InnerClassNode, String> name, Function<String, Object> constant) {
        return nesting(call.type(0)).map(name).map(constant).orElse(Values.NULL);
    }

    private static Object mirror(Call call, @Nullable GuestClass type) {
        return type == null ? Values.NULL : call.run().constants().mirror(type);
    }

    static HeapObject mirrors(Execution run, Stream<String> names) {
        return run.heap()
                .arrayOf(
                        "[Ljava/lang/Class;", names.map(run.constants()::mirror).toList());
    }
}
