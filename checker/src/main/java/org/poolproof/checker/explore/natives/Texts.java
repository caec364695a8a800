package org.poolproof.checker.explore.natives;

import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.HeapObject;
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
            return switch (owner + "." + method.signature()) {
                case "java/lang/Integer.parseInt(" + STRING + ")I" -> call -> parse(call, Integer::valueOf);
                case "java/lang/Long.parseLong(" + STRING + ")J" -> call -> parse(call, Long::valueOf);
                default -> null;
            };
        }
        return switch (method.name()) {
            case "length" -> call -> constant(call, 0).length();
            case "isEmpty" -> call -> Values.of(constant(call, 0).isEmpty());
            case "hashCode" -> call -> constant(call, 0).hashCode();
            case "equals" -> call -> equal(call, String::equals);
            case "equalsIgnoreCase" -> call -> equal(call, String::equalsIgnoreCase);
            default -> call -> computed(call, givesText);
        };
    }

    /** For the default of a system property. */
    private static Object parse(Call call, Function<String, Number> parser) {
        try {
            return parser.apply(call.argument(0).equals(Values.NULL) ? "" : constant(call, 0));
        } catch (NumberFormatException e) {
            throw call.run().raise("java/lang/NumberFormatException");
        }
    }

    private static Object equal(Call call, BiPredicate<String, String> same) {
        boolean isString = !call.argument(1).equals(Values.NULL)
                && call.run().heap().typeOf(call.object(1)).name().equals("java/lang/String");
        return Values.of(isString && same.test(constant(call, 0), constant(call, 1)));
    }

    private static Object computed(Call call, boolean givesText) {
        return givesText
                ? call.run().machine().text()
                : new Unknown("the result of " + call.method(), call.resultSort() == 'J' || call.resultSort() == 'D');
    }

    /** The content of a string argument, which must be a constant. */
    static String constant(Call call, int index) {
        return constant(call.object(index));
    }

    static String constant(HeapObject string) {
        if (string.payload() instanceof String text) {
            return text;
        }
        throw new Unsupported("a decision that depends on the content of a computed string");
    }
}
