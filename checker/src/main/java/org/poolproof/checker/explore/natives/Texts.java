package org.poolproof.checker.explore.natives;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;
import org.poolproof.checker.explore.vm.Values;

/** Strings. Making one has no effect, not even through {@code toString}, and only a constant has a known content. */
final class Texts {
    private static final String STRING = "Ljava/lang/String;";
    private static final Set<String> BUILDERS =
            Set.of("java/lang/StringBuilder", "java/lang/StringBuffer", "java/lang/AbstractStringBuilder");
    private static final Set<String> FORMATTERS =
            Set.of("java/lang/Integer", "java/lang/Long", "java/lang/Double", "java/util/Objects", "java/util/Arrays");

    private Texts() {}

    static @Nullable Native find(GuestMethod method) {
        String owner = method.owner().name();
        boolean givesText = method.descriptor().endsWith(")" + STRING);
        if (method.signature().equals("toString()" + STRING) || (givesText && FORMATTERS.contains(owner))) {
            return call -> call.run().machine().text();
        }
        if (BUILDERS.contains(owner)) {
            return call -> call.resultSort() == 'L' && !givesText ? call.argument(0) : computed(call, givesText);
        }
        if (!owner.equals("java/lang/String")) {
            return null;
        }
        return switch (method.name()) {
            case "length" -> call -> constant(call, 0).length();
            case "isEmpty" -> call -> Values.of(constant(call, 0).isEmpty());
            case "hashCode" -> call -> constant(call, 0).hashCode();
            case "equals" -> Texts::equal;
            default -> call -> computed(call, givesText);
        };
    }

    private static Object equal(Call call) {
        boolean isString = !call.argument(1).equals(Values.NULL)
                && call.run().heap().typeOf(call.object(1)).name().equals("java/lang/String");
        return Values.of(isString && constant(call, 0).equals(constant(call, 1)));
    }

    private static Object computed(Call call, boolean givesText) {
        return givesText
                ? call.run().machine().text()
                : new Unknown("the result of " + call.method(), call.resultSort() == 'J' || call.resultSort() == 'D');
    }

    /** The content of a string argument, which must be a constant. */
    static String constant(Call call, int index) {
        if (call.object(index).payload() instanceof String text) {
            return text;
        }
        throw new Unsupported("a decision that depends on the content of a computed string");
    }
}
