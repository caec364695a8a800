package org.poolproof.explorer.vm;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Values;

/** Says what a value is, without running any of the code under check. */
public final class Names {
    private static final Set<String> BOXES =
            Set.of("Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double");

    private Names() {}

    /** A number, a text or a constant's name; and for any other object, the simple name of its class. */
    public static String plain(Execution run, Object value) {
        String literal = literal(run, value);
        return literal != null ? literal : run.heap().typeOf((HeapObject) value).simpleName();
    }

    /** Null for an object that only its identity tells from others. */
    public static @Nullable String literal(Execution run, Object value) {
        if (!(value instanceof HeapObject object)) {
            return value.equals(Values.NULL)
                    ? "null"
                    : Values.isKnown(value) ? value.toString() : value instanceof Time ? "a time" : "?";
        }
        GuestClass type = run.heap().typeOf(object);
        if (object.payload instanceof Constants.Mirror mirror) {
            return mirror.name().substring(mirror.name().lastIndexOf('/') + 1) + ".class";
        }
        if (type.name().equals(Strings.STRING)) {
            return Objects.requireNonNullElse(Strings.peek(run, object), "?");
        }
        if (type.packageName().equals("java/lang") && BOXES.contains(type.simpleName())) {
            return primitive(
                    run,
                    run.memory().peek(object, HeapObject.FIRST),
                    type.field("value").descriptor().charAt(0));
        }
        return type.extendsClass("java/lang/Enum") && !object.holdsStatics
                ? literal(run, run.memory().peek(object, HeapObject.FIRST))
                : null;
    }

    /** A value of the type whose descriptor is {@code sort}. */
    public static String primitive(Execution run, Object value, char sort) {
        if (value instanceof Integer number && (sort == 'Z' || sort == 'C')) {
            return sort == 'Z' ? Boolean.toString(number != 0) : Character.toString(number);
        }
        return plain(run, value);
    }
}
