package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.RunState;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.spec.WriteRules;

/** Shows words and arguments to a person. */
public enum WordText {
    HEX,
    /** With the state and the count of a pool, such as {@code 0xE0000002 (RUNNING, count 2)}. */
    CTL;

    String show(long word, int bits) {
        String hex = "0x" + HexFormat.of().withUpperCase().toHexDigits(word, bits / 4);
        if (this == HEX || bits == Long.SIZE) {
            return hex;
        }
        String state = "no state";
        for (RunState candidate : RunState.values()) {
            if (WriteRules.state(candidate.bits()) == WriteRules.state((int) word)) {
                state = candidate.name();
            }
        }
        return hex + " (" + state + ", count " + WriteRules.count((int) word) + ")";
    }

    /** Each argument, as {@code name = value}. Any number may be a word, so each is shown as one too. */
    List<String> arguments(MethodBody code, List<@Nullable Object> values) {
        List<String> shown = new ArrayList<>();
        for (Object value : values) {
            String text = value instanceof Integer || value instanceof Long
                    ? value + " = "
                            + show(((Number) value).longValue(), value instanceof Long ? Long.SIZE : Integer.SIZE)
                    : text(value);
            shown.add(code.parameterName(shown.size()) + " = " + text);
        }
        return shown;
    }

    /** A value, without running any code of the user's. */
    static String text(@Nullable Object value) {
        if (value instanceof Character letter) {
            return "(char) " + (int) letter;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value == null
                        || value instanceof Boolean
                        || (value instanceof Number && value.getClass().getClassLoader() == null)
                ? String.valueOf(value)
                : "an object";
    }
}
