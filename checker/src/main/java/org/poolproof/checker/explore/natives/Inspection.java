package org.poolproof.checker.explore.natives;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.Execution;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Values;

/** The methods of {@code guest.Inspect}. */
final class Inspection {
    private static final List<String> NOT_WRAPPERS =
            List.of("java/util/concurrent/Executor", "java/lang/Thread", "java/util/Collection", "java/util/Map");

    private Inspection() {}

    static @Nullable Native find(GuestMethod method) {
        if (!method.owner().name().equals("org/poolproof/checker/explore/guest/Inspect")) {
            return null;
        }
        return switch (method.name()) {
            case "callStatic" -> Inspection::callStatic;
            case "has" -> call -> Values.of(methodOf(call) != null);
            case "call" -> Inspection::callMethod;
            case "made" -> Inspection::made;
            case "slotsReserved" -> call -> call.run().machine().slotsReserved();
            case "inside" -> Inspection::inside;
            case "calledBy" -> call -> Values.of(call.run().isCalledBy(Texts.constant(call, 0)));
            default -> null;
        };
    }

    private static Object callStatic(Call call) {
        Execution run = call.run();
        GuestClass owner = run.classes().named(Texts.constant(call, 0));
        run.machine().statics(owner);
        return run.call(
                owner.method(Texts.constant(call, 1)),
                run.memory().readAll(call.object(2)).toArray());
    }

    private static @Nullable GuestMethod methodOf(Call call) {
        for (GuestClass type = call.run().heap().typeOf(call.object(0)); type != null; type = type.parent()) {
            GuestMethod method = type.declared(Texts.constant(call, 1));
            if (method != null && !method.isStatic()) {
                return method;
            }
        }
        return null;
    }

    private static Object callMethod(Call call) {
        GuestMethod method = call.run().heap().typeOf(call.object(0)).method(Texts.constant(call, 1));
        List<Object> arguments = new ArrayList<>(List.of(call.object(0)));
        arguments.addAll(call.run().memory().readAll(call.object(2)));
        Object result = call.run().call(method, arguments.toArray());
        return method.descriptor().endsWith("V") ? (Object) 0 : result;
    }

    private static Object made(Call call) {
        Execution run = call.run();
        return run.heap().arrayOf(run.classes().sealedArray(), run.machine().instancesOf(Reflection.classOf(call, 0)));
    }

    private static Object inside(Call call) {
        Execution run = call.run();
        GuestClass wanted = Reflection.classOf(call, 1);
        if (run.heap().typeOf(call.object(0)).isSubtypeOf(wanted)) {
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
