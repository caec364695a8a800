package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Arithmetic;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Names;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;
import org.poolproof.explorer.vm.Strings;

/** The methods of {@code guest.Inspect}. */
final class Inspection {
    private static final List<String> NOT_WRAPPERS =
            List.of("java/util/concurrent/Executor", "java/lang/Thread", "java/util/Collection", "java/util/Map");

    private Inspection() {}

    static @Nullable Native find(GuestMethod method) {
        return switch (method.name()) {
            case "has" -> call -> Values.of(methodOf(call) != null);
            case "call" -> Inspection::callMethod;
            case "object" -> call -> fieldOf(call, "L[") == null ? Values.NULL : read(call);
            case "hasNumber" -> call -> Values.of(fieldOf(call, "IJ") != null);
            case "number" -> call -> Arithmetic.unary(Opcodes.I2L, read(call));
            case "watch" -> Natives.action(call -> call.run().machine().watch(call.object(0), slotOf(call)));
            case "watchCalls" -> Natives.action(call -> call.run().machine().watchCalls(call.text(0)));
            case "made" -> Inspection::made;
            case "inside" -> Inspection::inside;
            case "describe" -> Inspection::describe;
            default -> null;
        };
    }

    private static @Nullable GuestField fieldOf(Call call, String sorts) {
        String name = call.text(1);
        int dot = name.indexOf('.');
        GuestField field = (dot < 0 ? call.receiverType() : call.run().classes().named(name.substring(0, dot)))
                .findField(name.substring(dot + 1));
        return field != null
                        && !field.isStatic()
                        && sorts.indexOf(field.descriptor().charAt(0)) >= 0
                ? field
                : null;
    }

    private static int slotOf(Call call) {
        return HeapObject.slotOf(Objects.requireNonNull(fieldOf(call, "L[IJ")));
    }

    private static Object read(Call call) {
        return call.run().memory().read(call.object(0), slotOf(call));
    }

    private static Object describe(Call call) {
        Execution run = call.run();
        StringBuilder text = new StringBuilder(call.receiverType().toString());
        if (Values.known(call.argument(1)) instanceof HeapObject message) {
            Primitives.learn(run, message);
            text.append(": ").append(Names.plain(run, message).strip());
        }
        if (run.readField(call.object(0), "java/lang/Throwable", "backtrace") instanceof HeapObject place) {
            text.append(" (at ").append(Strings.read(run, place)).append(')');
        }
        return Strings.make(run, text.toString());
    }

    private static @Nullable GuestMethod methodOf(Call call) {
        for (GuestClass type = call.receiverType(); type != null; type = type.parent()) {
            GuestMethod method = type.declared(call.text(1));
            if (method != null && !method.isStatic()) {
                return method;
            }
        }
        return null;
    }

    private static Object callMethod(Call call) {
        GuestMethod method = call.receiverType().method(call.text(1));
        List<Object> arguments = new ArrayList<>(List.of(call.object(0)));
        arguments.addAll(call.run().memory().readAll(call.object(2)));
        Object result = call.run().call(method, arguments.toArray());
        return method.descriptor().endsWith("V") ? (Object) 0 : result;
    }

    private static Object made(Call call) {
        Execution run = call.run();
        return run.heap().arrayOf(run.classes().sealedArray(), run.machine().instancesOf(call.type(0)));
    }

    private static Object inside(Call call) {
        Execution run = call.run();
        GuestClass wanted = call.type(1);
        if (call.receiverType().isSubtypeOf(wanted)) {
            return call.object(0);
        }
        List<HeapObject> met = new ArrayList<>(List.of(call.object(0)));
        for (int next = 0; next < met.size(); next++) {
            HeapObject holder = met.get(next);
            for (GuestField field : referencesOf(run, run.heap().typeOf(holder))) {
                if (run.memory().read(holder, HeapObject.slotOf(field)) instanceof HeapObject held
                        && !met.contains(held)) {
                    if (run.heap().typeOf(held).isSubtypeOf(wanted)) {
                        return held;
                    }
                    met.add(held);
                }
            }
        }
        return Values.NULL;
    }

    private static List<GuestField> referencesOf(Execution run, GuestClass type) {
        if (NOT_WRAPPERS.stream()
                .anyMatch(name -> type.isSubtypeOf(run.classes().named(name)))) {
            return List.of();
        }
        return type.instanceFields().stream()
                .filter(field -> field.descriptor().startsWith("L"))
                .toList();
    }
}
