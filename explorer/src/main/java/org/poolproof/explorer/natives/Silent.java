package org.poolproof.explorer.natives;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Native.Call;
import org.poolproof.explorer.vm.Strings;

/** Methods that are taken to do nothing, such as a logger's. They return featureless objects, and every level is off. */
final class Silent {
    private Silent() {}

    /** A factory for a type that its caller names has a result that the caller needs. So have its helpers. */
    static boolean runsAllTheSame(GuestMethod method) {
        boolean isFactory = method.descriptor().matches("\\(.*Ljava/lang/Class;.*\\)Ljava/lang/Object;");
        return method.isStatic() && (isFactory || (method.declaration().access & Opcodes.ACC_PRIVATE) != 0);
    }

    static Object call(Call call) {
        Execution run = call.run();
        if (!run.isOfTheJdk()) {
            run.note(
                    "Logging was off, and calls of these packages did nothing: %s.",
                    call.method().owner().packageName().replace('/', '.'));
        }
        Type result = Type.getReturnType(call.descriptor());
        if (result.getSort() == Type.VOID || call.method().name().matches("is.*Enabled(For)?|isLoggable")) {
            return Values.zero(call.resultSort());
        }
        Unknown unknown = Unknown.outside("the result of " + call.method(), result.getSize() == 2);
        if (result.getSort() != Type.OBJECT) {
            return unknown;
        }
        if (result.equals(Type.getType(String.class))) {
            return Strings.unknown(run, unknown);
        }
        return run.classes().library().silences(result.getInternalName())
                ? run.constants().of(run.classes().of(result), Silent.class)
                : unknown;
    }
}
