package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native.Call;

/** Makes the JDK's objects for fields, methods and constructors, and finds what one of them stands for. */
final class Members {
    private static final String PACKAGE = "java/lang/reflect/";
    private static final int MODIFIERS = 0xFFFF;

    private Members() {}

    static Object fields(Call call) {
        List<Object> made = new ArrayList<>();
        int slot = 0;
        for (GuestField field : call.type(0).declaredFields()) {
            if (!field.name().matches("\\$(status|ended|permit|target)") && isWanted(call, field.access())) {
                made.add(member(
                        call,
                        "Field",
                        slot,
                        field.access(),
                        Map.of(
                                "name", call.run().constants().string(field.name()),
                                "type", mirror(call, Type.getType(field.descriptor())))));
            }
            slot++;
        }
        return call.run().heap().arrayOf("[L" + PACKAGE + "Field;", made);
    }

    static Object methods(Call call, boolean constructors) {
        Execution run = call.run();
        String kind = constructors ? "Constructor" : "Method";
        List<Object> made = new ArrayList<>();
        int slot = 0;
        for (GuestMethod method : call.type(0).methods()) {
            MethodNode node = method.declaration();
            if (constructors == method.name().equals("<init>")
                    && !method.name().equals("<clinit>")
                    && isWanted(call, node.access)) {
                Map<String, Object> fields = new HashMap<>(Map.of(
                        "parameterTypes",
                                run.constants()
                                        .mirrors(Stream.of(Type.getArgumentTypes(node.desc))
                                                .map(Classes::nameOf)
                                                .toList()),
                        "exceptionTypes", run.constants().mirrors(node.exceptions)));
                if (!constructors) {
                    fields.put("name", run.constants().string(method.name()));
                    fields.put("returnType", mirror(call, Type.getReturnType(node.desc)));
                }
                made.add(member(call, kind, slot, node.access, fields));
            }
            slot++;
        }
        return run.heap().arrayOf("[L" + PACKAGE + kind + ";", made);
    }

    private static boolean isWanted(Call call, int access) {
        return call.intArgument(1) == 0 || (access & Opcodes.ACC_PUBLIC) != 0;
    }

    private static HeapObject member(Call call, String kind, int slot, int access, Map<String, Object> own) {
        GuestClass type = call.run().classes().named(PACKAGE + kind);
        call.run().initialise(type);
        Map<String, Object> fields = new HashMap<>(own);
        // Annotations and generic types are not read, so asking for them is inconclusive.
        Unknown unread = Unknown.outside("an annotation or a generic type", false);
        fields.putAll(Map.of(
                "clazz",
                call.argument(0),
                "slot",
                slot,
                "modifiers",
                access & MODIFIERS,
                "annotations",
                unread,
                "signature",
                unread));
        return call.run().constants().of(type, List.of(call.className(0), slot), fields);
    }

    private static HeapObject mirror(Call call, Type type) {
        return call.run().constants().mirror(Classes.nameOf(type));
    }

    static GuestField field(Execution run, HeapObject member) {
        return List.copyOf(ownerOf(run, member).declaredFields()).get(Values.asInt(read(run, member, "slot")));
    }

    static GuestMethod method(Execution run, HeapObject member) {
        return List.copyOf(ownerOf(run, member).methods()).get(Values.asInt(read(run, member, "slot")));
    }

    private static GuestClass ownerOf(Execution run, HeapObject member) {
        return run.classes().named(run.className(read(run, member, "clazz")));
    }

    private static Object read(Execution run, HeapObject member, String field) {
        return run.memory()
                .read(member, HeapObject.slotOf(run.heap().typeOf(member).field(field)));
    }
}
