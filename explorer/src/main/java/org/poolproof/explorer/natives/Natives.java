package org.poolproof.explorer.natives;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** All natives. */
public final class Natives {
    /** The native of a method that does nothing that can be seen here. */
    static final Native NOTHING = call -> Values.zero(call.resultSort());

    private Natives() {}

    public static @Nullable Native find(GuestMethod method, Library library) {
        if (library.silences(method.owner().name()) && !Silent.runsAllTheSame(method)) {
            return Silent::call;
        }
        return switch (method.owner().origin()) {
            case USER, GENERATED -> null;
            case SCENARIO, STAND_IN ->
                switch (method.owner().simpleName()) {
                    case "Vm" -> Primitives.find(method.name());
                    case "Inspect" -> Inspection.find(method);
                    case "Explore" ->
                        Primitives.find(
                                method.name().equals("index")
                                        ? "choose"
                                        : method.name().equals("report") ? "outcome" : "");
                    case "Jvm" -> JvmPrimitives.find(method);
                    default -> null;
                };
            case JDK -> ofTheJdk(method, method.owner().name() + "." + method.name());
        };
    }

    private static @Nullable Native ofTheJdk(GuestMethod method, String name) {
        Native found = Outside.find(method, name);
        found = found != null ? found : ObjectNatives.find(method, name);
        found = found != null ? found : ClassNatives.find(method, name);
        found = found != null ? found : Texts.find(method, name);
        found = found != null ? found : JavaTime.find(method, name);
        found = found != null ? found : CommonPool.find(method, name);
        found = found != null ? found : Numbers.find(method, name);
        found = found != null ? found : RandomNumbers.find(method, name);
        found = found != null ? found : VarHandles.find(method, name);
        return found != null ? found : UnsafeAccess.find(method, name);
    }

    /** A native without a result. */
    static Native action(Consumer<Call> body) {
        return call -> {
            body.accept(call);
            return Values.NULL;
        };
    }

    /** Calls a method of the patches in place of the native. */
    static Native.Instead instead(Call call, String patch, String name, Object... arguments) {
        GuestClass owner = call.run().classes().named("org/poolproof/explorer/jdk/" + patch);
        return new Native.Instead(
                owner.methods().stream()
                        .filter(method -> method.name().equals(name))
                        .findFirst()
                        .orElseThrow(),
                List.of(arguments));
    }

    /** The innermost frame of real code, the {@code skipped} innermost such left out; null if there is none. */
    static @Nullable GuestClass caller(Execution run, int skipped) {
        List<Frame> frames = run.thread().frames();
        for (int i = frames.size() - 1, left = skipped; i >= 0; i--) {
            GuestClass owner = frames.get(i).method().owner().source();
            if (owner.origin() != GuestClass.Origin.STAND_IN
                    && owner.origin() != GuestClass.Origin.GENERATED
                    && left-- == 0) {
                return owner;
            }
        }
        return null;
    }

    static boolean isOfTheJdk(@Nullable GuestClass type) {
        return type == null || type.origin() == GuestClass.Origin.JDK;
    }
}
