package org.poolproof.explorer.natives;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;
import org.poolproof.explorer.vm.Strings;

/**
 * Strings are the JDK's own. These natives only keep a cache out of the state, and let an unknown number pass into a text
 * that is then unknown too, until something is decided by it.
 */
final class Texts {
    private static final String BUILDER = "java/lang/AbstractStringBuilder";

    private Texts() {}

    static @Nullable Native find(GuestMethod method, String name) {
        return switch (name) {
            case "java/lang/String.hashCode" -> call -> call.text(0).hashCode();
            case "java/lang/String.intern" -> Texts::intern;
            case BUILDER + ".append" ->
                Type.getArgumentCount(method.descriptor()) == 1
                                && method.descriptor().matches("\\((.|Ljava/lang/String;)\\)L" + BUILDER + ";")
                        ? Texts::append
                        : null;
            case "java/lang/StringBuilder.toString" -> Texts::built;
            case "java/lang/Integer.toString",
                    "java/lang/Long.toString",
                    "java/lang/Integer.toHexString",
                    "java/lang/Long.toHexString",
                    "java/lang/Double.toString",
                    "java/lang/Float.toString" -> method.isStatic() ? Texts::number : null;
            case "java/lang/String.format" -> Texts::format;
            default -> null;
        };
    }

    private static Object intern(Call call) {
        if (call.object(0).payload() == null && !Natives.isOfTheJdk(Natives.caller(call.run(), 0))) {
            call.run().note("Each string that was interned was taken to have been interned before.");
        }
        return call.run().constants().string(call.text(0));
    }

    private static Object number(Call call) {
        Object number = call.argument(0);
        if (!Values.isKnown(number)) {
            return Strings.unknown(call.run(), number);
        }
        // The JDK's code for these keeps a buffer in each thread.
        return number instanceof Double || number instanceof Float
                ? Strings.make(call.run(), number.toString())
                : Native.DECLINED;
    }

    private static Object append(Call call) {
        Execution run = call.run();
        HeapObject builder = call.object(0);
        if (!run.memory().isPrivate(builder)) {
            return Native.DECLINED;
        }
        int content = run.slot(BUILDER, "value");
        Object part = call.argument(1) instanceof HeapObject string
                ? run.memory().peek(string, Strings.VALUE)
                : call.argument(1);
        Object held = run.memory().read(builder, content);
        if (Values.isKnown(held) && Values.isKnown(part)) {
            return part instanceof Double || part instanceof Float
                    ? new Native.Instead(
                            call.method().owner().method("append(Ljava/lang/String;)L" + BUILDER + ";"),
                            List.of(builder, Strings.make(run, part.toString())))
                    : Native.DECLINED;
        }
        Unknown unknown = Values.opaque(Values.isKnown(held) ? part : held).derived(false);
        for (String field : List.of("value", "coder", "count")) {
            run.memory().write(builder, run.slot(BUILDER, field), unknown);
        }
        return builder;
    }

    private static Object built(Call call) {
        Object held = call.run().memory().peek(call.object(0), call.run().slot(BUILDER, "value"));
        return Values.isKnown(held) || !call.run().memory().isPrivate(call.object(0))
                ? Native.DECLINED
                : Strings.unknown(call.run(), held);
    }

    /** A format of only boxes and strings runs nobody's code, so with an unknown among them it is just unknown. */
    private static Object format(Call call) {
        Execution run = call.run();
        Object result = Native.DECLINED;
        if (call.argument(call.arguments().size() - 1) instanceof HeapObject values
                && run.memory().isPrivate(values)) {
            for (Object value : run.memory().readAll(values)) {
                if (value instanceof HeapObject object) {
                    if (!run.heap()
                            .typeOf(object)
                            .name()
                            .matches("java/lang/(String|Integer|Long|Double|Float|Boolean)")) {
                        return Native.DECLINED;
                    }
                    Object content = run.memory().peek(object, HeapObject.FIRST);
                    result = Values.isKnown(content) ? result : Strings.unknown(run, content);
                }
            }
        }
        return result;
    }
}
