package org.poolproof.checker.explore.natives;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;

/** Classes whose methods do nothing that a pool can notice. They return unknown numbers and featureless objects. */
final class Silent {
    private static final Set<String> CLASSES = Set.of(
            "java/io/PrintStream", "java/lang/RuntimePermission", "java/lang/ThreadGroup", "java/math/BigInteger");

    private Silent() {}

    static @Nullable Native find(GuestMethod method) {
        return CLASSES.contains(method.owner().name()) ? Silent::nothing : null;
    }

    private static Object nothing(Call call) {
        Type result = Type.getReturnType(call.descriptor());
        if (result.getSort() != Type.OBJECT) {
            return new Unknown("the result of " + call.method(), result.getSize() == 2);
        }
        GuestClass type = call.run().classes().named(result.getInternalName());
        return type.name().equals("java/lang/String")
                ? call.run().machine().text()
                : call.run().machine().constant(type, Silent.class);
    }
}
