package org.poolproof.explorer.natives;

import static org.poolproof.explorer.natives.Natives.action;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Glue;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The methods of {@code jdk.Jvm}. */
final class JvmPrimitives {
    private JvmPrimitives() {}

    static @Nullable Native find(GuestMethod method) {
        return switch (method.name()) {
            case "release" -> call -> Runtime.version().feature();
            case "allocate" -> call -> allocate(call.run(), call.type(0));
            case "blur" -> call -> Values.opaque(call.argument(0)).derived(true);
            case "isBooting" -> call -> Values.of(call.run().isOfTheJdk());
            case "spawn" -> action(call -> call.run().spawn(call.object(0), call.intArgument(1)));
            case "modelsThreads" ->
                call -> Values.of(call.run().machine().bodies().modelsThreads());
            case "needReal" -> action(call -> call.run().machine().bodies().needReal(call.className(0)));
            case "effects" -> call -> call.run().memory().effects();
            case "tracksThreadStates" -> call -> Values.of(call.run().machine().tracksThreadStates());
            case "needThreadStates" -> action(JvmPrimitives::needThreadStates);
            case "isInterruptedAlready" -> JvmPrimitives::isInterruptedAlready;
            case "mayWakeForNoReason" -> JvmPrimitives::mayWakeForNoReason;
            case "waiters" -> call -> call.run().memory().read(call.object(0), HeapObject.WAITERS);
            case "setWaiters" ->
                action(call -> call.run().memory().write(call.object(0), HeapObject.WAITERS, call.argument(1)));
            case "statics" -> call -> call.run().machine().initialisers().staticsOf(call.type(0));
            case "initialisedBefore" ->
                call -> ClassNatives.mirrors(
                        call.run(), call.type(0).initialisedBefore().stream().map(GuestClass::name));
            case "initialise" -> action(call -> call.run().initialise(call.type(0)));
            case "runInitialiser" -> JvmPrimitives::runInitialiser;
            case "slot" -> call -> call.run().memory().read(call.object(0), HeapObject.FIRST + call.intArgument(1));
            case "setSlot" -> action(JvmPrimitives::setSlot);
            case "invoke" ->
                call -> new Native.Instead(
                        Glue.toMethod(
                                Members.method(call.run(), call.object(0)),
                                call.run().classes()),
                        call.arguments().subList(1, 3));
            case "get" -> call -> access(call, false, Values.NULL);
            case "set" -> call -> access(call, true, call.argument(2));
            case "mayAccess" ->
                call -> Values.of(
                        ClassNatives.mayAccess(Natives.caller(call.run(), 0), call.type(0), call.intArgument(1)));
            case "isOfTheJdk" -> call -> Values.of(isOfTheJdk(call.type(0)));
            case "hasProvidersInTheJdk" -> JvmPrimitives::hasProvidersInTheJdk;
            case "values" -> JvmPrimitives::values;
            case "resource" -> Outside::resource;
            case "dateWords" -> DateWords::of;
            case "properties" -> Outside::properties;
            default -> null;
        };
    }

    static HeapObject allocate(Execution run, GuestClass type) {
        run.initialise(type);
        return run.heap().allocate(type);
    }

    private static void setSlot(Call call) {
        call.run().memory().writeChecked(call.object(0), HeapObject.FIRST + call.intArgument(1), call.argument(2));
    }

    static void needThreadStates(Call call) {
        if (!call.run().machine().tracksThreadStates()) {
            throw call.run().machine().trackThreadStates();
        }
    }

    private static Object isInterruptedAlready(Call call) {
        call.run().step().wrote();
        return Values.of(isInterrupted(call.run()));
    }

    /** Only the thread itself can clear its flag, so looking at it need not be a step. */
    static boolean isInterrupted(Execution run) {
        return Values.asInt(run.memory()
                        .peek((HeapObject) run.currentThread(), run.slot("java/lang/Thread", "interrupted")))
                != 0;
    }

    private static Object mayWakeForNoReason(Call call) {
        Frame caller = call.run()
                .innermost(frame -> frame.method().owner().origin() != GuestClass.Origin.STAND_IN
                        && !frame.method().name().startsWith("park"));
        return Values.of(!call.run().machine().reductions().models()
                || caller == null
                || !caller.method().owner().name().startsWith("java/util/concurrent/"));
    }

    private static Object runInitialiser(Call call) {
        GuestMethod initialiser = call.type(0).declared("<clinit>()V");
        return initialiser == null ? Values.NULL : new Native.Instead(initialiser, List.of());
    }

    private static Object access(Call call, boolean writes, Object value) {
        Execution run = call.run();
        if (call.argument(1) instanceof HeapObject receiver
                && run.heap().typeOf(receiver).isModel()) {
            throw run.machine().bodies().withdraw(run.heap().typeOf(receiver));
        }
        return new Native.Instead(
                Glue.toField(Members.field(run, call.object(0)), writes, run.classes()),
                List.of(call.argument(1), value));
    }

    private static boolean isOfTheJdk(GuestClass type) {
        GuestClass component = type.component();
        return component != null
                ? isOfTheJdk(component)
                : type.source().origin() != GuestClass.Origin.USER
                        && type.source().origin() != GuestClass.Origin.SCENARIO;
    }

    private static Object hasProvidersInTheJdk(Call call) {
        String service = call.className(0).replace('/', '.');
        return Values.of(ModuleLayer.boot().modules().stream()
                .flatMap(module -> module.getDescriptor().provides().stream())
                .anyMatch(provides -> provides.service().equals(service)));
    }

    private static Object values(Call call) {
        call.run().initialise(call.type(0));
        return new Native.Instead(call.type(0).method("values()[L" + call.className(0) + ";"), List.of());
    }
}
